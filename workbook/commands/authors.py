"""`build` and `test`."""

import argparse
import subprocess
import sys

from workbook.commands import Commands
from workbook.errors import CommandError
from workbook.files import LABS, lecture_scripts, shipped_lectures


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
