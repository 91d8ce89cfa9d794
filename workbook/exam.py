"""Write question papers and their keys."""

import hmac
import os
import secrets
from collections.abc import Sequence
from pathlib import Path

from widgets.papers.pages import key, paper
from widgets.papers.questions import draw_questions, draw_variants
from workbook.errors import CommandError
from workbook.output import file_names, write_files
from workbook.roster import read_roster

SECRET = "secret.txt"


def write_practice_paper(
    seed: int, folder: Path, lectures: Sequence[int] | None, questions: int | None, force: bool
) -> list[Path]:
    try:
        drawn = draw_questions(seed, lectures, questions)
    except ValueError as error:
        raise CommandError(f"Cannot make that paper: {error}.") from error
    pages = {
        folder / f"paper-{seed}.html": paper(f"paper {seed}", drawn).encode(),
        folder / f"key-{seed}.html": key(f"paper {seed}", drawn).encode(),
    }
    write_files(pages, force)
    return list(pages)


def _secret(folder: Path) -> bytes:
    """The folder's secret. It is made once, and only its owner can read it."""
    path = folder / SECRET
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with open(path, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(secrets.token_hex(32))
    if len(secret := path.read_bytes().strip()) < 32:
        raise CommandError(f"{path} is damaged. Restore it, or delete it to make new papers.")
    return secret


def write_exam(
    roster: Path, folder: Path, lectures: Sequence[int] | None, questions: int | None, force: bool
) -> str:
    """A paper and a key for each student, which stay the same when other students are added."""
    students, secret = file_names(read_roster(roster)), _secret(folder)

    def seed(purpose: str) -> int:
        return int.from_bytes(hmac.digest(secret, purpose.encode(), "sha256"))

    pages, papers = {}, []
    try:
        seeds = (seed(f"student {student}") for student in students)
        variants = draw_variants(seed("kinds"), seeds, lectures, questions)
        for (student, name), drawn in zip(students.items(), variants, strict=True):
            papers.append(paper(f"paper for {student}", drawn))
            pages[folder / "papers" / f"{name}.html"] = papers[-1].encode()
            pages[folder / "keys" / f"{name}.html"] = key(f"paper for {student}", drawn).encode()
    except ValueError as error:
        raise CommandError(f"Cannot make those papers: {error}.") from error
    write_files(pages, force)
    bodies = (page[page.index("<h1>") : page.rindex("</html>")] for page in papers[1:])
    together = papers[0].replace("</html>", "".join([*bodies, "</html>"]))
    write_files({folder / "all-papers.html": together.encode()}, force=True)
    first, *_, last = [*students] * 2
    return (
        f"Wrote {len(students)} papers in {folder / 'papers'}, from {first} to {last}.\n"
        f"To print them all, open {folder / 'all-papers.html'}.\n"
        f"Keep {folder / 'keys'} and {folder / SECRET} private."
    )
