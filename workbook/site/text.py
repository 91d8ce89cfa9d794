"""Turn a notebook into the body of a page, with nbconvert, and its maths into MathML."""

import re
from collections.abc import Mapping
from typing import Any

import nbformat
from latex2mathml.converter import convert
from nbconvert import HTMLExporter
from nbformat import NotebookNode

from workbook.cells import exercise_of
from workbook.saving import MARK

MATHS = re.compile(r"(```.*?```|`[^`\n]*`)|\$\$(.+?)\$\$|\$(.+?)\$", re.DOTALL)
# Parts of the first page that are only about the student's own folder.
FOLDER_ONLY = re.compile(r"(?s)## (Your progress|Revise today|More practice)\n.*")
START = re.compile(r"(?m)^(- \*\*Press |Press \*\*)▶ Start.*(\n(?!- ).+)*\n?")
# A cell that only imports, or only shows something. Its code says nothing to a reader.
ONLY_SHOWS = r"((from|import) .*\n*)*((show_source|data_table|\w+\.\w+|degree_ladder)(\(.*\))?)?"
NEEDS = {
    "exercise": "Answer on paper, and then open the solution. JupyterLab can check your answer.",
    "step": "Writing and checking this step needs JupyterLab.",
    "drill": "JupyterLab checks each step, and makes new problems.",
    "table": "Using your own table needs JupyterLab.",
}


def _mathml(latex: str, display: str) -> str:
    latex = latex.replace(r"\arg\min", r"\mathrm{argmin}").replace(r"\arg\max", r"\mathrm{argmax}")
    latex = re.sub(r"(\\math(?:bf|cal|bb)) (\w)", r"\1{\2}", latex)  # or it loses the font
    maths = re.sub(' xmlns="[^"]+"', "", convert(latex, display=display))
    return f'<span class="wide">{maths}</span>' if display == "block" else maths


def _need(cell: NotebookNode) -> str:
    if exercise_of(cell):
        return NEEDS["step" if re.search(r"(?m)^lab\.", cell.source) else "exercise"]
    if re.search(r"own_table\(|open_desk\(", cell.source):
        return NEEDS["table"]
    return NEEDS["drill"] if cell.source.startswith("drills.") else ""


def _shown(markup: str) -> Any:
    return nbformat.v4.new_output("display_data", {"text/html": markup})


def _without_folder_parts(cells: list[NotebookNode]) -> list[NotebookNode]:
    kept, skipping = [], 0
    for cell in cells:
        if cell.cell_type == "markdown" and (not skipping or "## " in cell.source):
            cell.source, skipping = FOLDER_ONLY.subn("", cell.source)
            kept.append(cell)
        elif not skipping:
            kept.append(cell)
    return kept


def body(notebook: NotebookNode, figures: Mapping[int, str]) -> str:
    """`figures` has the HTML that replaces an explorer's still picture, by the cell's position."""
    held: list[str] = []

    def hold(markup: str) -> str:
        """Keep finished HTML away from the Markdown reader."""
        held.append(markup)
        return f"HELD{len(held) - 1}HERE"

    def maths(found: re.Match[str]) -> str:
        return found[1] or hold(_mathml(found[2] or found[3], "block" if found[2] else "inline"))

    for n, cell in enumerate(notebook.cells):
        if cell.cell_type != "code":
            continue
        if n in figures:
            stills = [
                o for o in cell.outputs if MARK in o.get("metadata", {}) and "image/png" in o.data
            ]
            cell.outputs[cell.outputs.index(stills[-1])] = _shown(hold(figures[n]))
        for output in cell.outputs if exercise_of(cell) else ():  # keep only the hints
            if page := output.get("data", {}).get("text/html"):
                hints = re.sub(r"<p>.*?</p>", "", page, count=1)
                output.data["text/html"] = f'<div class="unanswered">{hints}</div>'
        if need := _need(cell):
            cell.outputs.append(_shown(f'<p class="needs">{need}</p>'))
        if not exercise_of(cell) and re.fullmatch(ONLY_SHOWS, cell.source):
            cell.metadata["transient"] = {"remove_source": True}
    notebook.cells = _without_folder_parts(notebook.cells)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = MATHS.sub(maths, START.sub("", cell.source))
    exporter = HTMLExporter(
        template_name="basic",
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        exclude_anchor_links=True,
    )
    page, _ = exporter.from_notebook_node(notebook)
    return re.sub(r"HELD(\d+)HERE", lambda found: held[int(found[1])], page)
