from pathlib import Path

from tests.sweep import members
from widgets.course import LABS, LECTURES, PARTS, Lecture
from widgets.quiz import Questions

FOLDER = Path(__file__).parents[2] / "lectures"


def test_the_list_has_every_lecture_in_order():
    scripts = sorted(FOLDER.glob("[0-9][0-9]_*.py"))[1:]
    assert [lecture.notebook for lecture in LECTURES] == [f"{s.stem}.ipynb" for s in scripts]
    for lecture in LECTURES:
        assert lecture.part in PARTS and lecture.question.endswith("?")
        assert {drill.lecture for drill in lecture.drills().values()} <= {lecture.number}


def test_released_ids_stay():
    """Records of learning refer to them. At each release, add the new ids to the file."""
    ids = {name for each in (*LECTURES, *LABS) for name in each.items()}
    released = Path(__file__).with_name("released_ids.txt").read_text(encoding="utf-8").split()
    assert released and set(released) <= ids


def test_no_two_questions_of_a_lecture_have_one_name():
    for lecture in LECTURES:
        groups = members(f"widgets.practice.{lecture.topic}", Questions).values()
        assert len(lecture.concept_questions()) == sum(len(group.questions) for group in groups)


def test_a_new_lecture_needs_only_its_row():
    new = Lecture(99, "not_written_yet", "A new lecture", "What is next?", 2)
    assert new.exercises() == new.concept_questions() == new.drills() == {}
