"""Draw the frames of a notebook's explorers, and write the HTML that offers them."""

import ast
import hashlib
import io
import json
import tempfile
from collections.abc import Sequence
from contextlib import chdir, redirect_stdout
from html import escape
from itertools import product
from pathlib import Path
from typing import Any

from PIL import Image

from widgets.host.controls import Choice, Click, Control, Drag, NewSample, Stops
from widgets.host.explorer import Showing
from widgets.host.session import Session
from widgets.text import html, plain, strong
from workbook.cells import Cell
from workbook.site.choosing import FEWEST_STEPS, offered, spread

FRAMES = "frames"
SHARPNESS = 1.5  # picture pixels to a screen pixel; at 2 the site would be over 300 MB


def _saved(session: Session, folder: Path) -> dict[str, Any]:
    """Draw the present state, and give its file and caption. Equal pictures share a file."""
    caption, picture = session.render(), io.BytesIO()
    size = [round(100 * side * SHARPNESS) for side in session.explorer.size]
    smaller = session.canvas.image().resize((size[0], size[1]), Image.Resampling.BILINEAR)
    smaller.save(picture, "WEBP", quality=55, method=2)
    name = f"{hashlib.sha256(picture.getvalue()).hexdigest()[:12]}.webp"
    (folder / FRAMES / name).write_bytes(picture.getvalue())
    return {"file": name, "caption": html(caption), "step": session.scene.first + session.step}


def _input(control: Control, values: list[Any], at: int) -> str:
    """A native input whose value is a position among the offered values."""
    if isinstance(control, NewSample):
        place = f'value="{at}" data-of="{len(values)}"'
        return f"<button data-control {place}>{html(control.label)}</button>"
    if isinstance(control, Stops):
        shown = escape(json.dumps([plain(control.show(value)) for value in values]))
        field = (
            f'<input data-control type="range" max="{len(values) - 1}" value="{at}" '
            f'data-shown="{shown}"> <output></output>'
        )
    else:
        names = [*control.options] if isinstance(control, Choice) else ["no", "yes"]
        listed = (
            f'<option value="{i}"{" selected" * (i == at)}>{escape(plain(name))}</option>'
            for i, name in enumerate(names)
        )
        field = f"<select data-control>{''.join(listed)}</select>"
    return f"<label>{html(control.label)} {field}</label>"


def _setting(control: Control, values: list[Any], value: Any) -> tuple[int, str]:
    """Where a preset puts an input, and its read-out. A slider may be between two of its stops."""
    if isinstance(control, Stops):
        return values.index(min(values, key=lambda v: abs(v - value))), plain(control.show(value))
    return values.index(value) if value in values else 0, ""


def _missing(session: Session, options: dict[str, list[Any]]) -> str:
    left = [control for name, control in session.controls.items() if name not in options]
    pointed = [control for control in left if isinstance(control, Drag | Click)]
    things = [
        *(["dragging" if isinstance(c, Drag) else "clicking" for c in pointed]),
        *(f"“{c.label}”" for c in left if c not in pointed),
    ]
    listed = ", ".join(dict.fromkeys(things))
    return f'<p class="needs">In JupyterLab this figure also has: {html(listed)}.</p>' * bool(left)


def figure(session: Showing, prose: str, folder: Path, up: str) -> str:
    """`up` leads from the page to the site's folder."""
    opening, start, step = _saved(session, folder), dict(session.values), session.step
    options, most_steps = offered(session, prose)

    def drawn(most: int, keep: int) -> list[dict[str, Any]]:
        frames, last = [], session.last_step
        for session.step in spread(range(last + 1), most, min(keep, last)):
            frames.append(_saved(session, folder))
        return frames

    scenes = {}
    for places in product(*(range(len(values)) for values in options.values())):
        session.reset()
        session.set(**{name: options[name][i] for name, i in zip(options, places, strict=True)})
        scenes[" ".join(map(str, places))] = drawn(most_steps, step)

    session.reset()
    inputs = [_input(session.controls[n], v, v.index(start[n])) for n, v in options.items()]
    if session.scene.steps:
        inputs.append(
            f'<label>{html(session.scene.unit)} <input data-step type="range"> <output></output>'
            '</label> <button data-by="-1">Back</button> <button data-by="1">Next</button>'
        )
    presets = []
    for n, (label, preset) in enumerate(session.explorer.presets.items()):
        session.reset(preset)
        at = session.scene.first + session.step
        settings = [_setting(session.controls[c], v, session.values[c]) for c, v in options.items()]
        presets.append(
            {"step": at, "settings": settings, "frames": drawn(FEWEST_STEPS, session.step)}
        )
        inputs.append(f'<button data-preset="{n}">{html(label)}</button>')
    width, height = (round(100 * side) for side in session.explorer.size)
    question = session.explorer.question
    setup = {"size": [width, height], "question": plain(question), "scenes": scenes}
    setup |= {"folder": f"{up}{FRAMES}/", "step": opening["step"], "presets": presets}
    data = json.dumps(setup).replace("<", "\\u003c")
    return (
        f'<figure class="workbook-explorer"{" data-covered" * bool(session.prediction)}>'
        f"<p>{html(strong(question))}</p><div class=controls>{' '.join(inputs)}</div>"
        f'<div class="screen"></div><div class="still"><img src="{up}{FRAMES}/{opening["file"]}" '
        f'width="{width}" height="{height}" alt=""><p>{opening["caption"]}</p></div>'
        f"{_missing(session, options)}"
        f'<script type="application/json">{data}</script></figure>'
    )


def figures(cells: Sequence[Cell], folder: Path, up: str) -> dict[int, str]:
    """Run a notebook's code cells, and give the HTML for each one that ends in an explorer."""
    found: dict[int, str] = {}
    namespace: dict[str, Any] = {"__name__": "__main__"}
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), redirect_stdout(io.StringIO()):
        for n, cell in enumerate(cells):
            module = ast.parse(cell["source"] if cell["cell_type"] == "code" else "")
            if module.body and isinstance(last := module.body[-1], ast.Expr):
                shown = ast.Assign([ast.Name("_shown", ast.Store())], last.value)
                module.body[-1] = ast.fix_missing_locations(ast.copy_location(shown, last))
            exec(compile(module, "<cell>", "exec"), namespace)
            if isinstance(session := namespace.pop("_shown", None), Showing):
                before, after = (cells[min(i, len(cells) - 1)]["source"] for i in (n - 1, n + 1))
                found[n] = figure(session, before[-600:] + after[:600], folder, up)
    return found
