"""Run a lecture's .py and write its executed .ipynb, the same bytes every time."""

import os
import re
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import jupytext
import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from widgets.files import write_whole
from workbook.cells import Cell, give_lasting_ids
from workbook.errors import CommandError
from workbook.files import LABS, lecture_scripts
from workbook.kernel import KERNELSPEC, OwnKernelOnly
from workbook.notebooks import parse
from workbook.saving import MARK, drop_widget_views

CELL_TIMEOUT = 300  # seconds
# Each lecture pairs itself. A jupytext.toml would pair every notebook under its folder.
PAIRING = {
    "formats": "ipynb,py:percent",
    "notebook_metadata_filter": "-all",
    "cell_metadata_filter": "-all",
}
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def find_script(wanted: str, folder: Path) -> Path:
    """The .py given by number (2, 02, lab1), name (perceptron, 02_perceptron) or path."""
    path = Path(wanted)
    if path.suffix in (".py", ".ipynb") and path.with_suffix(".py").is_file():
        return path.with_suffix(".py")
    scripts = lecture_scripts(folder)
    for script in lecture_scripts(folder / LABS):
        if wanted in (f"lab{int(script.stem[:2])}", script.stem[3:], script.stem):
            return script
    for script in scripts:
        number, topic = script.stem.split("_", 1)
        if wanted.zfill(2) in (number, topic, script.stem, script.name, f"{script.stem}.ipynb"):
            return script
    names = ", ".join(script.stem for script in scripts) or "none"
    raise CommandError(
        f"There is no lecture {wanted!r}. Give a number, a name or the path of a .py file. "
        f"The lectures in {folder} are: {names}."
    )


def build_all(scripts: Sequence[Path]) -> None:
    """Build each lecture. One that fails is reported, and the others are still built."""
    failed = []
    for position, script in enumerate(scripts, start=1):
        print(f"[{position}/{len(scripts)}] {script.stem} ", end="", flush=True)
        try:
            changed = build(script)
        except CommandError as error:
            print(" failed", flush=True)
            print(error, file=sys.stderr)
            failed.append(script.stem)
        else:
            print(" written" if changed else " unchanged")
    if failed:
        raise CommandError(f"Not built, and left as before: {', '.join(failed)}.")


def build(script: Path) -> bool:
    """Write the executed notebook beside the script, and say whether it changed."""
    notebook, target = read_script(script), script.with_suffix(".ipynb")
    give_lasting_ids(notebook.cells, last_built(target))
    execute(notebook, script)
    drop_widget_views(notebook)
    notebook.metadata = nbformat.from_dict({"jupytext": PAIRING, "kernelspec": KERNELSPEC})
    content = (nbformat.writes(notebook) + "\n").encode()
    if target.exists() and target.read_bytes() == content:
        return False
    write_whole({target: content})
    return True


def read_script(script: Path) -> NotebookNode:
    try:
        return jupytext.reads(script.read_text(encoding="utf-8"), fmt="py:percent")
    except UnicodeDecodeError as error:
        raise CommandError(f"{script.name} must be saved as UTF-8: {error}") from error


def last_built(target: Path) -> list[Cell]:
    """The cells whose ids students already have."""
    try:
        return parse(target.read_bytes())["cells"] if target.exists() else []
    except ValueError as error:
        raise CommandError(
            f"{target.name} cannot be read ({error}), and it holds the cells' lasting ids. "
            "Restore it with git."
        ) from error


def execute(notebook: NotebookNode, script: Path) -> None:
    """Run every cell in a new kernel, printing a dot for each, and stop at the first fault."""
    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_spec_manager=OwnKernelOnly()),
        timeout=CELL_TIMEOUT,
        record_timing=False,
        coalesce_streams=True,
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
    )
    # An empty IPython folder keeps the author's own start-up files out of the outputs.
    with (
        tempfile.TemporaryDirectory() as profile,
        client.setup_kernel(
            cwd=str(script.parent), env={**os.environ, "IPYTHONDIR": profile}, cleanup_kc=True
        ),
    ):
        for index, cell in enumerate(notebook.cells):
            if cell.cell_type != "code":
                continue
            if fault := run_cell(client, cell, index):
                first_line = cell.source.strip().partition("\n")[0]
                raise CommandError(f"{script.name}, cell {index + 1} ({first_line}):\n{fault}")
            print(".", end="", flush=True)


def run_cell(client: NotebookClient, cell: NotebookNode, index: int) -> str | None:
    """Run one cell, and describe what went wrong, if anything did."""
    try:
        client.execute_cell(cell, index)
    except CellExecutionError as error:
        return COLOUR_CODE.sub("", str(error)).strip()
    except CellTimeoutError:
        return f"It was still running after {CELL_TIMEOUT} seconds."
    except DeadKernelError:
        return "The kernel died."
    for output in cell.outputs:
        if output.get("name") == "stderr":
            return f"It wrote to stderr:\n{output.text.rstrip()}"
        if "error" in (mark := output.get("metadata", {}).get(MARK, {})):
            return f"Its widget shows an error: {mark['error']}"
    return None
