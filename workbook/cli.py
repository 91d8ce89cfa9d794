"""The `workbook` command line.

Each subcommand is an `add_…` function that declares its arguments, and a `run_…` function that
imports what it needs, so that no subcommand waits for another's libraries to load.
"""

import argparse
import io
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import TypeAlias

from workbook.errors import CommandError
from workbook.files import LABS, USUAL_FOLDER, lecture_scripts, shipped_lectures

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "open")
    if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may lack a path's characters
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = make_parser()
    args, more = parser.parse_known_args(words)
    args.more = more
    if args.more and args.run is not run_test:
        parser.error(f"unrecognized arguments: {' '.join(args.more)}")
    try:
        return args.run(args) or 0
    except (CommandError, OSError) as error:
        print(f"workbook: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nworkbook: Interrupted. It is safe to run the command again.", file=sys.stderr)
        return 130


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="workbook",
        description="An interactive machine-learning workbook. With no command, it opens.",
    )
    parser.add_argument("--version", action="version", version=version("ml-workbook"))
    commands = parser.add_subparsers(title="commands", required=True)
    add_open(commands)
    add_update(commands)
    add_exam(commands)
    add_build(commands)
    add_test(commands)
    return parser


def add_folder(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="FOLDER",
        help=f"where your copy lives (default: the one that you are in, or else {USUAL_FOLDER})",
    )


def add_open(commands: Commands) -> None:
    parser = commands.add_parser(
        "open",
        help="open your own copy of the lectures in JupyterLab",
        description="Update your folder, as `workbook update` does, and open JupyterLab there.",
    )
    add_folder(parser)
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument(
        "--port",
        type=port_number,
        default=8888,
        metavar="N",
        help="the port to try first (default: %(default)s)",
    )
    parser.set_defaults(run=run_open)


def port_number(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"got {text!r}, but a port is a number from 1 to 65535")
    return int(text)


def run_open(args: argparse.Namespace) -> None:
    from workbook.folder import students_folder
    from workbook.lab import serve

    run_update(args)
    serve(students_folder(args.folder), port=args.port, browser=not args.no_browser)


def add_update(commands: Commands) -> None:
    parser = commands.add_parser(
        "update",
        help="bring your copy of the lectures up to date, without opening it",
        description="Give each lecture its current text, with your answers, edited cells and own "
        "cells still in their places. A notebook with your work in it is backed up first.",
    )
    add_folder(parser)
    parser.set_defaults(run=run_update)


def run_update(args: argparse.Namespace) -> None:
    from workbook.folder import students_folder, update_folder

    folder = students_folder(args.folder)
    try:
        lines = update_folder(shipped_lectures(), folder).lines()
        tempfile.TemporaryFile(dir=folder).close()  # find out now, not at the first save
    except OSError as error:
        raise CommandError(
            f"Cannot keep the lectures in {folder} ({error}). "
            "Choose a folder that you can write to: workbook open FOLDER"
        ) from error
    print(
        f"Your lectures are in {folder}", *lines or ["They are up to date."], sep="\n", flush=True
    )


def add_test(commands: Commands) -> None:
    parser = commands.add_parser(
        "test",
        help="for authors: run the tests of a clone",
        description="Run every test, two at a time. Other arguments go to pytest.",
    )
    parser.set_defaults(run=run_test)


def run_test(args: argparse.Namespace) -> int:
    clone = shipped_lectures().parent
    if not (clone / "tests").is_dir():
        raise CommandError("The tests come only with a clone. There, run: python -m workbook test")
    pytest = [sys.executable, "-m", "pytest", "-n", "2", "--dist=loadfile"]
    return subprocess.call([*pytest, *args.more], cwd=clone)


def add_build(commands: Commands) -> None:
    parser = commands.add_parser(
        "build",
        help="for authors: run the lectures' .py files and rewrite their notebooks",
        description="Run each lecture's .py and rewrite its .ipynb. An exception, output on stderr "
        "or an error in a widget fails that lecture and leaves its notebook as it was.",
    )
    parser.add_argument(
        "lectures",
        nargs="*",
        metavar="LECTURE",
        help="a number (2, or lab1), a name (perceptron) or a path (default: all)",
    )
    parser.set_defaults(run=run_build)


def run_build(args: argparse.Namespace) -> None:
    from workbook.build import build_all, find_script

    folder = shipped_lectures()
    everything = lecture_scripts(folder) + lecture_scripts(folder / LABS)
    build_all([find_script(wanted, folder) for wanted in args.lectures] or everything)


def add_exam(commands: Commands) -> None:
    parser = commands.add_parser(
        "exam",
        help="write a printable paper and its worked key",
        description="Write paper-N.html and key-N.html from the drills. "
        "The same seed and options give the same paper.",
    )
    parser.add_argument("--seed", type=int, required=True, metavar="N", help="the paper's number")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to write")
    parser.add_argument(
        "--lectures",
        type=lecture_numbers,
        metavar="LIST",
        help="such as 17-21 or 2,4-7 (default: all)",
    )
    parser.add_argument(
        "--questions",
        type=int,
        metavar="N",
        help="how many (default: about 8), with at least one for each lecture in --lectures",
    )
    parser.add_argument("--force", action="store_true", help="replace files of the same names")
    parser.set_defaults(run=run_exam)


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
    from workbook.exam import write_exam

    paths = write_exam(args.out.expanduser(), args.seed, args.lectures, args.questions, args.force)
    print(*(f"Wrote {path}" for path in paths), sep="\n")
