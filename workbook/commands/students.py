"""`open` and `update`."""

import argparse
import tempfile
from pathlib import Path

from workbook.commands import Commands
from workbook.errors import CommandError
from workbook.files import USUAL_FOLDER, shipped_lectures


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
