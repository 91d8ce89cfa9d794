"""`exam`, `mark` and `site`."""

import argparse
import re
from pathlib import Path

from workbook.commands import Commands
from workbook.files import lecture_scripts, shipped_lectures


def add_exam(commands: Commands) -> None:
    parser = commands.add_parser(
        "exam",
        help="write printable papers and their worked keys",
        description="With --seed, write paper-N.html and key-N.html, for practice. With --roster, "
        "write a paper and a key for each student, from a secret that stays in DIR.",
    )
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("--seed", type=int, metavar="N", help="the number of a practice paper")
    which.add_argument("--roster", type=Path, metavar="FILE", help="a student on each line")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to write")
    add_lectures(parser)
    parser.add_argument(
        "--questions",
        type=int,
        metavar="N",
        help="how many (default: about 8), with at least one for each lecture in --lectures",
    )
    parser.add_argument("--force", action="store_true", help="replace files of the same names")
    parser.set_defaults(run=run_exam)


def add_lectures(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lectures",
        type=lecture_numbers,
        metavar="LIST",
        help="such as 17-21 or 2,4-7 (default: all)",
    )


def lecture_numbers(text: str) -> list[int]:
    last = len(lecture_scripts(shipped_lectures())) - 1
    numbers: list[int] = []
    for part in text.split(","):
        found = re.fullmatch(r"\s*(\d{1,3})\s*(?:[-–]\s*(\d{1,3})\s*)?", part)
        if not found or not int(found[1]) <= int(found[2] or found[1]) <= last:
            raise argparse.ArgumentTypeError(
                f"got {text!r}, but it needs lectures from 0 to {last}, such as 17-21 or 2,4-7"
            )
        numbers += range(int(found[1]), int(found[2] or found[1]) + 1)
    return numbers


def run_exam(args: argparse.Namespace) -> None:
    from workbook.exam import write_exam, write_practice_paper

    options = args.out.expanduser(), args.lectures, args.questions, args.force
    if args.roster:
        print(write_exam(args.roster.expanduser(), *options))
    else:
        print(*(f"Wrote {path}" for path in write_practice_paper(args.seed, *options)), sep="\n")


def add_mark(commands: Commands) -> None:
    parser = commands.add_parser(
        "mark",
        help="rerun handed-in lectures and labs, and write marks and feedback",
        description="Write marks.csv and a page of feedback for each student. This runs the "
        "students' code with your rights, so use an account that holds nothing private.",
    )
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="with a subfolder or a file for each student"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to write")
    parser.add_argument(
        "--timeout", type=positive, default=60, metavar="S", help="for a cell (default: 60 seconds)"
    )
    parser.add_argument(
        "--memory", type=positive, default=2000, metavar="MB", help="for a notebook (default: 2000)"
    )
    parser.add_argument("--force", action="store_true", help="replace files of the same names")
    parser.set_defaults(run=run_mark)


def positive(text: str) -> float:
    if not float(text) > 0:
        raise argparse.ArgumentTypeError(f"got {text!r}, but it needs a number above 0")
    return float(text)


def run_mark(args: argparse.Namespace) -> None:
    from workbook.marking.marks import mark_class
    from workbook.marking.supervisor import Limits

    limits = Limits(args.timeout, args.memory)
    print(mark_class(args.folder.expanduser(), args.out.expanduser(), limits, args.force))


def add_site(commands: Commands) -> None:
    parser = commands.add_parser(
        "site",
        help="write the workbook as web pages that need no server",
        description="Write a static site, with working figures. Open index.html in DIR.",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to write")
    add_lectures(parser)
    parser.set_defaults(run=run_site)


def run_site(args: argparse.Namespace) -> None:
    from workbook.site.pages import write_site

    print(f"The site starts at {write_site(args.out.expanduser().absolute(), args.lectures)}")
