"""Fit a figure to a narrow window by putting its panels one under another.

The figure is laid out at its full width first, so each panel keeps its size and its lettering.
"""

from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

SMALLEST = 0.8  # the browser may scale a picture down this far, and then lets it scroll sideways
NARROWEST = 0.35  # of its own width, for a chart; a diagram is never made narrower
GAP = 0.08  # in inches
TITLE = 0.26  # room for a title that only later frames have


def _groups(figure: Figure) -> list[list[Axes]]:
    """The panels from left to right. A colour bar goes with the one before it, or else alone."""
    bars = {ax for ax in figure.axes if ax.get_label() == "<colorbar>"}
    panels = [ax for ax in figure.axes if ax not in bars]
    in_order = sorted(panels, key=lambda ax: sum(left.bbox.x1 <= ax.bbox.x0 + 1 for left in panels))
    groups = [[ax] for ax in in_order]
    for bar in (ax for ax in figure.axes if ax in bars):
        before = [group for group in groups if group[0].bbox.x1 <= bar.bbox.x0]
        if before and bar.bbox.height > bar.bbox.width:
            max(before, key=lambda group: group[0].bbox.x1).append(bar)
        else:
            groups.append([bar])
    return groups


def _extent(group: list[Axes]) -> Bbox:
    return Bbox.union([ax.get_tightbbox(bbox_extra_artists=[]) or ax.bbox for ax in group])


def _narrowest(ax: Axes) -> float:
    """The fraction of its width at which a chart's tick labels would touch."""
    labels = [label for label in ax.get_xticklabels() if label.get_text()]
    boxes = sorted((label.get_window_extent() for label in labels), key=lambda box: box.x0)
    needs = [
        ((a.width + b.width) / 2 + GAP * ax.figure.dpi / 2)
        / max(1, (b.x0 + b.x1 - a.x0 - a.x1) / 2)
        for a, b in pairwise(boxes)
    ]
    return min(1, max([NARROWEST, *needs]))


def _fit_legends(figure: Figure, width: float) -> float:
    """Give each legend as many columns as fit, and return the height that they need."""
    for legend in [*figure.legends]:
        handles = [handle for handle in legend.legend_handles if handle]
        labels = [text.get_text() for text in legend.texts]
        for columns in range(len(labels), 0, -1):
            if legend.get_window_extent().width <= width:
                break
            legend.remove()
            legend = figure.legend(handles, labels, loc="lower center", ncols=columns)
            for text in legend.texts:
                text.set_parse_math("$_{" in text.get_text() or "$^{" in text.get_text())
    return max((legend.get_window_extent().y1 for legend in figure.legends), default=0)


def stack(figure: Figure, window: float) -> None:
    """Rearrange a figure that has been laid out, for a window this many inches wide."""
    gap, groups = GAP * figure.dpi, _groups(figure)
    room = window / SMALLEST * figure.dpi - 2 * gap
    for ax, *bars in groups:
        excess = _extent([ax, *bars]).width - room
        if excess > 0 and ax.axison:
            box = ax.get_position()
            cut = min(excess / figure.bbox.width, (1 - _narrowest(ax)) * box.width)
            ax.set_position((box.x0 + cut, box.y0, box.width - cut, box.height))
    extents = [_extent(group) for group in groups]
    places = {ax: ax.bbox.frozen() for ax in figure.axes}
    width = max(window * figure.dpi, *(extent.width + 2 * gap for extent in extents))
    heights = [
        max(extent.y1, places[group[0]].y1 + TITLE * figure.dpi) - extent.y0
        for group, extent in zip(groups, extents, strict=True)
    ]
    height = sum(heights) + gap * (len(groups) + 1) + _fit_legends(figure, width - 2 * gap)
    figure.set_size_inches(round(width) / figure.dpi, round(height) / figure.dpi)
    top = height
    for group, extent, tall in zip(groups, extents, heights, strict=True):
        top -= tall + gap
        left = max(
            gap, (min(width, room + 2 * gap) - extent.width) / 2
        )  # in view without scrolling
        for ax in group:
            moved = places[ax].translated(left - extent.x0, top - extent.y0)
            ax.set_axes_locator(None)  # type: ignore[arg-type]
            ax.set_position(moved.transformed(figure.transFigure.inverted()))
