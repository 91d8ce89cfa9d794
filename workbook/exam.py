"""Write a question paper and its key."""

from collections.abc import Sequence
from pathlib import Path

from widgets.files import write_whole
from widgets.paper import draw_questions, key, paper
from workbook.errors import CommandError


def write_exam(
    folder: Path, seed: int, lectures: Sequence[int] | None, questions: int | None, force: bool
) -> list[Path]:
    """Both files or neither. A file that holds something else is replaced only with `force`."""
    try:
        drawn = draw_questions(seed, lectures, questions)
    except ValueError as error:
        raise CommandError(f"Cannot make that paper: {error}.") from error
    pages = {
        folder / f"paper-{seed}.html": paper(seed, drawn).encode(),
        folder / f"key-{seed}.html": key(seed, drawn, lectures).encode(),
    }
    different = [str(p) for p, page in pages.items() if p.exists() and p.read_bytes() != page]
    if different and not force:
        raise CommandError(
            f"Nothing was written, since it would overwrite {' and '.join(different)}. "
            "Choose another --out or --seed, or add --force."
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(pages)
    except OSError as error:
        raise CommandError(
            f"Cannot write to {folder} ({error.strerror}). Choose another folder with --out."
        ) from error
    return list(pages)
