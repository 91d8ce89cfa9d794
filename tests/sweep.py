"""Find every explorer, exercise and drill, and put an explorer through its paces."""

from importlib import import_module
from itertools import combinations, product
from pkgutil import iter_modules

import numpy as np
from matplotlib.text import Text

from widgets import Choice, Click, Drag, NewSample, Stops, Toggle
from widgets.host.pointer import Pointer


def modules(package):
    """The names of a package's modules, without importing them."""
    return [m.name for m in iter_modules(import_module(package).__path__) if not m.ispkg]


def members(module, kind):
    return {k: v for k, v in vars(import_module(module)).items() if isinstance(v, kind)}


def pixel(session, panel, point):
    """Where a point of a panel is, in picture pixels from the top left."""
    figure = session.canvas.figure
    x, y = figure.axes[panel].transData.transform(point)
    return x, figure.bbox.height - y


def spot(session, panel, across, up):
    """The same, for a place given as shares of the panel's width and height."""
    ax = session.canvas.figure.axes[panel]
    return pixel(session, panel, (ax.transAxes - ax.transData).transform((across, up)))


def _drag(session, name, across, up):
    control, pointer = session.controls[name], Pointer(session)
    pointer.press(*pixel(session, control.panel, np.atleast_2d(session.values[name])[0]))
    pointer.release(*spot(session, control.panel, across, up))


def click(session, name, fraction):
    """Click one of a control's targets: the first for 0, the last for 1."""
    pointer = Pointer(session)
    targets = [spot.target for spot in pointer.targets() if spot.name == name]
    target = targets[round(fraction * (len(targets) - 1))]
    at = pixel(session, target.panel, (target.x, target.y))
    pointer.press(*at)
    pointer.release(*at)


def moves(session):
    """(control, label, action): each slider's ends, every choice, and some clicks and drags."""
    for name, control in session.controls.items():
        start = session.values[name]
        values = []
        if isinstance(control, Stops):
            values = [control.values[0], control.values[-1]]
        elif isinstance(control, Choice):
            values = control.values
        elif isinstance(control, Toggle):
            values = [False, True]
        elif isinstance(control, NewSample):
            values = [start + 1]
        elif isinstance(control, Drag):
            for at in ((0.02, 0.02), (0.98, 0.98)):
                yield name, f"drag {name} to {at}", lambda n=name, at=at: _drag(session, n, *at)
        elif isinstance(control, Click) and control.targets:
            for part in (0, 0.5, 1):
                label = f"click the target {part:.0%} through the list"
                yield name, label, lambda n=name, part=part: click(session, n, part)
        elif isinstance(control, Click):
            for p, at in product(control.panels, ((0.15, 0.2), (0.5, 0.55), (0.85, 0.8))):
                label = f"click {at} of panel {p}"
                yield name, label, lambda p=p, at=at: Pointer(session).press(*spot(session, p, *at))
        for value in values:
            if value != start:
                yield name, f"{name}={value!r}", lambda n=name, v=value: session.set(**{n: v})


def states(session):
    """Put the session in each state in turn, yielding (control, label). The caller draws it."""
    yield None, "start"
    for name, label, action in list(moves(session)):
        session.reset()
        if isinstance(session.controls[name], Drag | Click):
            session.render()  # a pointer acts on the picture that is showing
        action()
        yield name, label
    for label, preset in session.explorer.presets.items():
        session.reset(preset)
        yield label, f"preset {label!r}"
    session.reset()
    for step in sorted({0, session.last_step} - {session.step}):
        session.step = step
        yield "step", f"step={step}"


def _labels(figure):
    for ax in figure.axes:
        if not ax.get_visible():
            continue
        yield from (ax.title, *ax.texts)
        for axis in (ax.xaxis, ax.yaxis) if ax.axison else ():
            if axis.get_visible():
                yield axis.label
                yield from (t for tick in axis._update_ticks() for t in (tick.label1, tick.label2))
    for legend in figure.legends:
        yield from legend.texts
    yield from figure.texts


def flaws(canvas):
    """Text that runs off the picture or into other text. Call it inside `canvas.frame`."""
    renderer, page = canvas.agg.get_renderer(), canvas.figure.bbox.padded(1)
    boxes = [
        (label.get_text(), Text.get_window_extent(label, renderer))
        for label in _labels(canvas.figure)
        if label.get_visible() and label.get_text().strip()
    ]
    found = [
        f"{text!r} is cut off"
        for text, box in boxes
        if not (page.contains(*box.min) and page.contains(*box.max))
    ]
    extents = [(text, box.padded(-3).extents.tolist()) for text, box in boxes]
    for (one, a), (other, b) in combinations(extents, 2):
        if min(a[2], b[2]) > max(a[0], b[0]) and min(a[3], b[3]) > max(a[1], b[1]):
            found.append(f"{one!r} overlaps {other!r}")
    return found
