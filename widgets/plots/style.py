"""The look of every figure. The colours are Okabe and Ito's, safe for colour-blind readers."""

from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import matplotlib
from matplotlib.colors import to_hex, to_rgb
from matplotlib.font_manager import fontManager

BLUE, RED, GREEN, ORANGE, PURPLE, SKY = (
    "#0072b2",
    "#d55e00",
    "#009e73",
    "#e69f00",
    "#cc79a7",
    "#56b4e9",
)
INK, GREY, PALE = "#222222", "#777777", "#dddddd"

# Class k has colour k and marker k, so shape tells the classes apart as well as colour.
COLORS = (BLUE, RED, GREEN, PURPLE, ORANGE, SKY, INK, GREY, "#882255", "#999933")
MARKERS = ("o", "x", "^", "s", "D", "v", "+", "P", "*", "<")

_CHINESE_FONTS = (
    "Noto Sans CJK TC",
    "Noto Sans TC",
    "Microsoft JhengHei",
    "PingFang TC",
    "Heiti TC",
    "Arial Unicode MS",
    "Noto Sans CJK JP",
    "WenQuanYi Zen Hei",
)


def look_of(k: int, classes: int) -> int:
    """Which colour and marker the k-th class in sort order has. Of two, the later is +1: ○."""
    return 1 - k if classes == 2 else k


def tint(color: str, strength: float = 0.14) -> str:
    """The colour mixed with white. It draws faster than a transparent one."""
    r, g, b = (1 - strength * (1 - channel) for channel in to_rgb(color))
    return to_hex((r, g, b))


@cache
def _settings() -> dict[Any, Any]:
    installed = {font.name for font in fontManager.ttflist}
    settings = {
        "font.family": ["DejaVu Sans", *[f for f in _CHINESE_FONTS if f in installed][:1]],
        "font.size": 9.5,
        "text.hinting": "no_hinting",  # quicker, and not needed at double resolution
        "text.color": INK,
        "text.parse_math": False,
        "mathtext.default": "regular",
        "figure.facecolor": "white",
        "axes.facecolor": "none",  # so that panels can be redrawn in any order
        "axes.edgecolor": GREY,
        "axes.labelcolor": INK,
        "axes.titlesize": 10,
        "axes.titley": 1.0,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": f"cycler(color=['{INK[1:]}'])",  # no state carried between frames
        "axes.formatter.useoffset": False,
        "xtick.color": INK,
        "ytick.color": INK,
        "xtick.labelsize": 9,
        "ytick.labelsize": 9,
        "lines.linewidth": 1.8,
        "legend.frameon": False,
        "legend.fontsize": 9,
        "image.aspect": "auto",
        "image.interpolation": "nearest",
    }
    return dict(matplotlib.RcParams(settings))  # which converts each setting, once


def house_style() -> AbstractContextManager[None]:
    """Draw in the workbook's style, leaving the student's own settings as they were."""
    return matplotlib.rc_context(_settings())
