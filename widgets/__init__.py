"""All that a lecture shows. `mlcore` computes the numbers; this package formats and draws them."""

from widgets.host.controls import (
    Choice,
    Click,
    Drag,
    LogSlider,
    NewSample,
    Slider,
    Stops,
    Target,
    Toggle,
)
from widgets.host.explorer import explorer
from widgets.host.prediction import Prediction
from widgets.host.session import Scene
from widgets.host.waiting import progress
from widgets.own import own_table
from widgets.refusal import refuses_plainly
from widgets.sheet import data_table, table
from widgets.source import show_source

__all__ = [
    "Choice",
    "Click",
    "Drag",
    "LogSlider",
    "NewSample",
    "Prediction",
    "Scene",
    "Slider",
    "Stops",
    "Target",
    "Toggle",
    "data_table",
    "explorer",
    "own_table",
    "progress",
    "refuses_plainly",
    "show_source",
    "table",
]
