"""Declare an explorer, and call it to show it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import update_wrapper
from typing import Any

from mlcore import Table, inputs
from widgets.host.controls import Control
from widgets.host.output import show
from widgets.host.prediction import Prediction
from widgets.host.session import Design, Scene, Session, Values
from widgets.plots.canvas import SIZE, Size


class Showing(Session):
    """A session that a notebook displays."""

    prediction: Prediction | None = None

    def _ipython_display_(self) -> None:
        show(Session(self.explorer, self._given), self.prediction)


@dataclass(eq=False, repr=False)
class Explorer(Design):
    """A figure with controls. Calling it, with keywords for the start, shows it."""

    predictions: Mapping[str, Prediction]

    def __post_init__(self) -> None:
        update_wrapper(self, self.compute)

    def __repr__(self) -> str:
        return f"An explorer. Call it to show it: {self.compute.__name__}()"

    def __call__(
        self, data: Table | None = None, *, predict: str | None = None, **start: Any
    ) -> Showing:
        name = self.compute.__name__
        allowed = [*self.controls, "step"]
        if unknown := [setting for setting in start if setting not in allowed]:
            raise TypeError(f"{name} has no setting {unknown[0]!r}; it has {allowed}")
        if predict is not None:
            inputs.one_of("predict", predict, [*self.predictions, None])
            if start or data is not None:
                raise TypeError(
                    f"The prediction {predict!r} is about one picture, so it takes no settings. "
                    "Remove `predict=` to choose your own."
                )
            start = dict(self.predictions[predict].start)
        if self.data:
            start["data"] = self.data() if data is None else data
        elif data is not None:
            raise TypeError(f"{name} takes no table, only these settings, by name: {allowed}")
        showing = Showing(self, start)
        showing.prediction = self.predictions.get(predict or "")
        return showing


def explorer(
    *,
    stage: Callable[..., Any],
    presets: Mapping[str, Values] | None = None,
    size: Size = SIZE,
    step: int = 0,
    data: Callable[[], Table] | None = None,
    predictions: Sequence[Prediction] = (),
    **controls: Control | Callable[..., Control],
) -> Callable[[Callable[..., Scene]], Explorer]:
    """Make an explorer of a function from its controls' values to a `Scene`.

    The docstring's first paragraph is the question shown above the picture. `stage(fig)` builds the
    lasting panels and returns what `draw` receives. `step` is where stepping starts; −1 is the end.

    With `data`, which loads the default table, the reader may pass another. The function receives
    it as `data`. So does the stage if it asks, and so does a function that stands in for a control
    and returns one.

    A lecture asks one of the `predictions` by its id: `pla_run(predict="pla-mistakes")`.
    """
    asked = {prediction.id: prediction for prediction in predictions}
    return lambda compute: Explorer(
        compute, stage, controls, presets or {}, size, step, data, asked
    )
