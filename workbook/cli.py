"""The `workbook` command line."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version

from workbook.commands import authors, lecturers, students
from workbook.errors import CommandError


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
    if args.more and args.run is not authors.run_test:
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
    students.add_open(commands)
    students.add_update(commands)
    lecturers.add_exam(commands)
    lecturers.add_mark(commands)
    lecturers.add_site(commands)
    authors.add_build(commands)
    authors.add_test(commands)
    return parser
