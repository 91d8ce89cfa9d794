"""Turn presses, moves and keys on the picture into new values for `Drag` and `Click` controls."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from mlcore.inputs import Array
from widgets.host.controls import Click, Drag, Target
from widgets.host.session import Session, call
from widgets.plots.canvas import SHARPNESS

REACH = 22 * SHARPNESS  # how near a press must be to a point, in picture pixels
TREMBLE = 4 * SHARPNESS  # a press that moves less than this is a click
KEY_STEPS = 40  # across a panel, for a point that keeps to no grid
GRID = np.linspace(0.1, 0.9, 9)  # where the keyboard can click in a panel that has no targets


@dataclass(frozen=True)
class Spot:
    """A point to drag or a target to click. `box` is in picture pixels from the lower left."""

    name: str  # of the control
    target: Target
    box: Bbox

    @property
    def centre(self) -> Array:
        return self.box.get_points().mean(axis=0)

    def gap(self, at: Array) -> float:
        return float(np.hypot(*(self.centre - at)))

    def covers(self, at: Array) -> bool:
        return self.box.contains(*at) if self.target.size else self.gap(at) <= REACH


def _nearest(spots: list[Spot], at: Array) -> Spot | None:
    return min(spots, key=lambda spot: spot.gap(at), default=None)


class Pointer:
    """Positions are picture pixels from the top left. A method returns whether a value changed."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.held: Spot | None = None
        self._undecided: Array | None = None  # a press that may be a click or the start of a drag
        self._marked = 0  # which of `stops` the keyboard is on

    def _panel(self, panel: int) -> Axes:
        return self.session.canvas.figure.axes[panel]

    def _at(self, px: float, py: float) -> Array:
        return np.array([px, self.session.canvas.figure.bbox.height - py])

    def _controls(self, kind: Any) -> dict[str, Any]:
        return {name: c for name, c in self.session.controls.items() if isinstance(c, kind)}

    def _spot(self, name: str, target: Target, place: int = 0) -> Spot:
        centre, half = np.array([target.x, target.y]), np.array(target.size or (0, 0)) / 2
        corners = self._panel(target.panel).transData.transform([centre - half, centre + half])
        key = place if target.key is None else target.key
        keyed = Target(target.x, target.y, target.size, target.panel, key)
        return Spot(name, keyed, Bbox(np.sort(corners, axis=0)))

    def _place(self, name: str, panel: int, at: Array) -> Spot:
        x, y = self._panel(panel).transData.inverted().transform(at).tolist()
        return self._spot(name, Target(x, y, panel=panel))

    def points(self) -> list[Spot]:
        return [
            self._spot(name, Target(x, y, panel=drag.panel), row)
            for name, drag in self._controls(Drag).items()
            for row, (x, y) in enumerate(np.atleast_2d(self.session.values[name]))
        ]

    def targets(self) -> list[Spot]:
        values = self.session.values
        return [
            self._spot(name, target, place)
            for name, click in self._controls(Click).items()
            if click.targets
            for place, target in enumerate(call(click.targets, values | {"value": values[name]}))
        ]

    def open_panels(self) -> list[tuple[str, int]]:
        """The control and the panel, wherever a press at any place in the panel does something."""
        values = self.session.values
        jumping = [(n, c.panel) for n, c in self._controls(Drag).items() if values[n].ndim == 1]
        free = [(n, p) for n, c in self._controls(Click).items() if not c.targets for p in c.panels]
        return jumping + free

    def outline(self, box: Bbox) -> list[float]:
        """Left, top, width and height, as fractions of the picture."""
        x, y, width, height = box.transformed(
            self.session.canvas.figure.transFigure.inverted()
        ).bounds
        return np.round([x, 1 - y - height, width, height], 4).tolist()

    def grips(self) -> list[list[float]]:
        """The outlines in which a finger drags a point. Elsewhere it scrolls the page."""
        drags = self._controls(Drag)
        panels = [self._panel(panel).bbox for name, panel in self.open_panels() if name in drags]
        return [
            self.outline(box) for box in (*panels, *(p.box.padded(REACH) for p in self.points()))
        ]

    def _under(self, spots: list[Spot], at: Array, kind: Any) -> Spot | None:
        anywhere = (
            self._place(name, panel, at)
            for name, panel in self.open_panels()
            if name in self._controls(kind) and self._panel(panel).bbox.contains(*at)
        )
        return _nearest([spot for spot in spots if spot.covers(at)], at) or next(anywhere, None)

    def press(self, px: float, py: float) -> bool:
        at = self._at(px, py)
        self.held, self._undecided = self._under(self.points(), at, Drag), None
        if self.held is None:
            return self._click(self._under(self.targets(), at, Click))
        if any(spot.covers(at) for spot in self.targets()):
            self._undecided = at
        return self.move(px, py)

    def move(self, px: float, py: float) -> bool:
        at = self._at(px, py)
        if self._undecided is not None and np.hypot(*(at - self._undecided)) < TREMBLE:
            return False
        self._undecided = None
        return self.held is not None and self._put(self.held, at)

    def release(self, px: float, py: float) -> bool:
        changed = self.move(px, py)
        if self._undecided is not None:
            changed = self._click(self._under(self.targets(), self._undecided, Click))
        self.held = self._undecided = None
        return changed

    def _click(self, spot: Spot | None) -> bool:
        if spot is None:
            return False
        values, target = self.session.values, spot.target
        click = {"value": values[spot.name], "target": target.key, "panel": target.panel}
        click |= {"x": target.x, "y": target.y}
        self.session.set(**{spot.name: call(self._controls(Click)[spot.name].on, values | click)})
        return True

    def _put(self, spot: Spot, at: Array) -> bool:
        ax = self._panel(spot.target.panel)
        inside = ax.bbox.padded(-3 * SHARPNESS)
        point = ax.transData.inverted().transform(np.clip(at, inside.min, inside.max))
        if snap := self._controls(Drag)[spot.name].snap:
            low, high = np.sort([ax.get_xlim(), ax.get_ylim()]).T / snap
            ticks = np.clip(np.round(point / snap), np.ceil(low), np.floor(high))
            point = np.round(ticks * snap, 10) + 0.0  # adding 0.0 turns −0.0 into 0.0
        before = self.session.values[spot.name]
        after = before.copy()
        after.reshape(-1, 2)[spot.target.key] = point
        if np.array_equal(before, after):
            return False
        self.session.set(**{spot.name: after})
        return True

    def stops(self) -> list[Spot]:
        """What the keyboard can mark: the points, then each place to click that is not on one."""
        points = self.points()
        grid = [
            self._place(name, panel, self._panel(panel).transAxes.transform((across, up)))
            for name, panel in self.open_panels()
            if name in self._controls(Click)
            for up, across in product(GRID[::-1], GRID)
        ]
        apart = [t for t in self.targets() if all(p.gap(t.centre) > 1 for p in points)]
        return points + apart + grid

    def marked(self) -> Spot | None:
        stops = self.stops()
        return stops[self._marked % len(stops)] if stops else None

    def mark(self) -> list[float] | None:
        """The outline to draw round what the keyboard is on."""
        spot = self.marked()
        if spot is None:
            return None
        return self.outline(spot.box.padded(0 if spot.target.size else REACH / 2))

    def skip(self, by: int) -> bool:
        """Mark the next point or target, or with −1 the one before."""
        self._marked += by
        return False

    def enter(self) -> bool:
        spot = self.marked()
        if spot and spot.name in self._controls(Drag):
            spot = self._under(self.targets(), spot.centre, Click)
        return self._click(spot)

    def arrow(self, right: int, up: int) -> bool:
        """Move the marked point one step, or move the mark to the next target that way."""
        spot, way = self.marked(), np.array([right, up])
        if spot is None:
            return False
        if drag := self._controls(Drag).get(spot.name):
            ax = self._panel(drag.panel)
            step = np.array(ax.bbox.size) / KEY_STEPS
            if drag.snap:
                beside = np.array([spot.target.x, spot.target.y]) + drag.snap
                snap = np.abs(ax.transData.transform(beside) - spot.centre)
                step = snap * np.maximum(1, step // snap // 2)
            return self._put(spot, spot.centre + way * step)
        offsets = np.array([stop.centre for stop in self.stops()]) - spot.centre
        along, aside = offsets @ way, np.abs(offsets @ way[::-1])
        if (along > 1).any():
            self._marked = int(np.where(along > 1, along + 4 * aside, np.inf).argmin())
        return False
