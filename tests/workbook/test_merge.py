"""Random edits on both sides, over several releases: nothing that the student wrote is lost."""

import random
from itertools import count

import pytest

from tests.workbook.folders import cell, publish, read, texts, write
from workbook.cells import exercise_of, text_of
from workbook.folder import update_folder
from workbook.merge import MARK


def rewrite(sources, rng, fresh):
    """An author adds, removes, rewords and moves cells."""
    for _ in range(rng.randint(1, 8)):
        i, n = rng.randrange(len(sources)), next(fresh)
        match rng.choice(["add", "add exercise", "remove", "reword", "move"]):
            case "add":
                sources.insert(i, rng.choice([f"Part{n} idea{n} text", f"shown{n}(data{n})"]))
            case "add exercise":
                sources.insert(i, f"x = ...\npractice.task{n}.check(x)")
            case "remove" if len(sources) > 3:
                del sources[i]
            case "reword":
                sources[i] += f"\nword{n}"
            case "move":
                sources.insert(rng.randrange(len(sources)), sources.pop(i))


def study(cells, rng, fresh):
    """A student edits, adds, copies, splits, moves and deletes cells, in any editor."""
    for _ in range(rng.randint(0, 8)):
        i, line = rng.randrange(len(cells)), f"mine_{next(fresh)}"
        text = text_of(cells[i])
        match rng.choice(
            ["edit", "edit", "replace", "add", "copy", "twin", "cut", "split", "delete"]
        ):
            case "edit":
                cells[i]["source"] = f"{text}\n{line}"
            case "replace":
                cells[i]["source"] = line
            case "add":
                cells.insert(i, cell(line))
            case "copy":
                cells.insert(rng.randrange(len(cells)), cell(f"{text}\n{line}"))
            case "twin":  # some editors copy the id too
                cells.insert(rng.randrange(len(cells)), cells[i] | {"source": f"{text}\n{line}"})
            case "cut":
                cells.insert(rng.randrange(len(cells)), cells.pop(i) | {"id": line})
            case "split":
                cells[i]["source"], _, rest = text.partition("\n")
                cells.insert(i + 1, cell(rest))
            case "delete" if len(cells) > 2:
                del cells[i]


def their_cells(cells):
    return sorted(text_of(each) for each in cells if "mine_" in text_of(each))


@pytest.mark.parametrize("seed", range(10))
def test_no_line_is_lost_and_every_correction_arrives(tmp_path, seed):
    for run in range(25):
        rng, fresh = random.Random(f"{seed} {run}"), count()
        ours, mine = (tmp_path / f"{side} {run}" / "01_a.ipynb" for side in ("ours", "mine"))
        ours.parent.mkdir()
        sources = ["Title", "import numpy", "Recap"]
        rewrite(sources, rng, fresh)
        publish(ours, *sources)
        update_folder(ours.parent, mine.parent)
        for _ in range(4):
            worked, old = read(mine), list(sources)
            study(worked["cells"], rng, fresh)
            write(mine, worked)
            before = mine.read_bytes()
            rewrite(sources, rng, fresh)
            publish(ours, *sources)
            report = update_folder(ours.parent, mine.parent)
            if sources == old:
                continue

            after = read(mine)["cells"]
            assert their_cells(after) == their_cells(worked["cells"])
            assert len({each["id"] for each in after}) == len(after)
            new = [text for text in sources if text not in old]
            assert [text for text in texts(mine) if text in new] == new
            if their_cells(after):
                assert (report.backups / mine.name).read_bytes() == before
            assert not update_folder(ours.parent, mine.parent).lines()


@pytest.mark.parametrize("seed", range(5))
def test_every_answer_follows_its_exercise(tmp_path, seed):
    rng, fresh = random.Random(seed), count(100)
    ours, mine = tmp_path / "01_a.ipynb", tmp_path / "mine" / "01_a.ipynb"
    sources = [f"x = ...\npractice.task{n}.check(x)" for n in range(12)]
    publish(ours, *sources)
    update_folder(tmp_path, mine.parent)
    mine.write_text(mine.read_text().replace("x = ...", "x = 42"))
    for _ in range(6):
        rewrite(sources, rng, fresh)
    publish(ours, *sources)
    update_folder(tmp_path, mine.parent)

    cells = read(mine)["cells"]
    asked = [name for name in map(exercise_of, read(ours)["cells"]) if name]
    answers = {exercise_of(c): i for i, c in enumerate(cells) if "x = 42" in text_of(c)}
    assert len(answers) == 12
    assert [name for name in answers if name in asked] == [n for n in asked if n in answers]
    assert all(MARK in text_of(cells[i - 1]) for name, i in answers.items() if name not in asked)
