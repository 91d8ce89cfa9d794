"""Turn presses and moves on the picture into new values for `Drag` and `Click` controls."""

import numpy as np
from matplotlib.axes import Axes

from mlcore.inputs import Array
from widgets.host.controls import Click, Drag
from widgets.host.explorer import Session, call
from widgets.plots.canvas import SHARPNESS

REACH = 22 * SHARPNESS  # how near a press must be to pick a point up, in picture pixels


class Pointer:
    """Positions are picture pixels from the top left. A method returns whether a value changed."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.held: tuple[str, Drag, int] | None = None

    def _locate(self, panel: int, px: float, py: float) -> tuple[Axes, Array]:
        figure = self.session.canvas.figure
        return figure.axes[panel], np.array([px, figure.bbox.height - py])

    def press(self, px: float, py: float) -> bool:
        reachable = []
        for name, control in self.session.controls.items():
            if isinstance(control, Drag):
                ax, at = self._locate(control.panel, px, py)
                points = self.session.values[name]
                gaps = np.hypot(*(ax.transData.transform(np.atleast_2d(points)) - at).T)
                if gaps.min() <= REACH or (points.ndim == 1 and ax.bbox.contains(*at)):
                    reachable.append((gaps.min(), (name, control, int(gaps.argmin()))))
        self.held = min(reachable, key=lambda entry: entry[0])[1] if reachable else None
        return self.move(px, py) if self.held else self._click(px, py)

    def _click(self, px: float, py: float) -> bool:
        for name, control in self.session.controls.items():
            for panel in control.panels if isinstance(control, Click) else ():
                ax, at = self._locate(panel, px, py)
                if isinstance(control, Click) and ax.bbox.contains(*at):
                    x, y = ax.transData.inverted().transform(at).tolist()
                    values = self.session.values
                    click = {"value": values[name], "x": x, "y": y, "panel": panel}
                    self.session.set(**{name: call(control.on, values | click)})
                    return True
        return False

    def move(self, px: float, py: float) -> bool:
        if self.held is None:
            return False
        name, control, row = self.held
        ax, at = self._locate(control.panel, px, py)
        inside = ax.bbox.padded(-3 * SHARPNESS)
        point = ax.transData.inverted().transform(np.clip(at, inside.min, inside.max))
        if snap := control.snap:
            low, high = np.sort([ax.get_xlim(), ax.get_ylim()]).T / snap
            ticks = np.clip(np.round(point / snap), np.ceil(low), np.floor(high))
            point = np.round(ticks * snap, 10) + 0.0  # adding 0.0 turns −0.0 into 0.0
        before = self.session.values[name]
        after = before.copy()
        after.reshape(-1, 2)[row] = point
        if np.array_equal(before, after):
            return False
        self.session.set(**{name: after})
        return True

    def release(self, px: float, py: float) -> bool:
        changed = self.move(px, py)
        self.held = None
        return changed
