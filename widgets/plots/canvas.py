"""Draw frames quickly: axes and labels once, then only the new marks over a copy of them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator
from PIL import Image

from widgets.plots.lettering import StampingCanvas
from widgets.plots.stacking import stack
from widgets.plots.style import house_style
from widgets.recent import Recent
from widgets.text import for_figure

Size = tuple[float, float]  # in hundreds of screen pixels
SIZE: Size = (8.0, 3.5)
SHARPNESS = 2  # picture pixels to a screen pixel
BACKGROUNDS = 8  # kept by the explorer in use, and two by one at rest; each takes about 5 MB
# The quantiser merges levels within 16 of each other, so those near white are spread out first.
SPREAD = np.round(255 * np.linspace(1, 0, 256) ** 0.6).astype(np.uint8)
NO_FONT = "The picture shows boxes for characters that no installed font has (try Noto Sans CJK)."


def _labels(artist: Artist) -> Iterator[Text]:
    """Like `findobj`, but without the ticks, which are slow to make and have no scripts."""
    if isinstance(artist, Text):
        yield artist
    for child in [artist.label] if isinstance(artist, Axis) else artist.get_children():
        yield from _labels(child)


def _typeset(artist: Artist) -> None:
    for label in _labels(artist):
        text, is_math = for_figure(label.get_text())
        if text != label.get_text():
            label.set_text(text)
            label.set_parse_math(is_math)


def _frame_of(ax: Axes) -> tuple[Any, ...]:
    """All that a panel puts in the background."""
    parts: list[Any] = [ax.get_xlim(), ax.get_ylim(), ax.get_aspect(), ax.axison, ax.get_visible()]
    for axis in (ax.xaxis, ax.yaxis):
        parts += [axis.get_scale(), for_figure(axis.get_label_text())[0]]
        if isinstance(locator := axis.get_major_locator(), FixedLocator):
            ticks = list(locator())
            parts += [*ticks, *axis.get_major_formatter().format_ticks(ticks)]
    return tuple(parts)


@contextmanager
def _hidden(artists: Iterable[Artist]) -> Iterator[None]:
    visible = [artist for artist in artists if artist.get_visible()]
    for artist in visible:
        artist.set_visible(False)
    try:
        yield
    finally:
        for artist in visible:
            artist.set_visible(True)


class Canvas:
    """A figure whose `stage` lasts and whose other artists are drawn for one frame only.

    Given the `width` of a narrow window, in screen pixels, it stacks its panels to fit.
    """

    def __init__(
        self, stage: Callable[[Figure], Any], size: Size = SIZE, width: int | None = None
    ) -> None:
        self.width = width
        with house_style():
            self.figure = Figure(figsize=size, dpi=100 * SHARPNESS, layout="constrained")
            self.agg = StampingCanvas(self.figure)
            self.axes = stage(self.figure)
        for ax in self.figure.axes:
            ax.set_autoscale_on(False)
            _typeset(ax.title)
        self.redraws = 0  # of the background
        self._first: dict[Axes, Any] = {}
        self._stage = {ax: set(ax.get_children()) for ax in self.figure.axes}
        self._titles = {ax: ax.get_title() for ax in self.figure.axes}
        self._backgrounds: Recent[Any, Any] = Recent(BACKGROUNDS)

    def render(self, draw: Callable[[Any], str | None]) -> str:
        """Draw one frame, and return the caption that `draw` gave."""
        with self.frame(draw) as caption:
            return caption

    @contextmanager
    def frame(self, draw: Callable[[Any], str | None]) -> Iterator[str]:
        """Like `render`, but the frame's artists stay in the figure until the block ends."""
        with house_style():
            try:
                caption = draw(self.axes) or ""
                self._paint()
                yield f"{caption} {NO_FONT}" if self.agg.stamper.lacks_font else caption
            finally:
                for artist in self._marks():
                    artist.remove()
                for ax, title in self._titles.items():
                    ax.containers.clear()
                    ax.title.set_text(title)
                    ax.title.set_parse_math(bool(title) and ax.title.get_parse_math())

    def _marks(self) -> list[Artist]:
        return [
            artist
            for ax, stage in self._stage.items()
            for artist in sorted(ax.get_children(), key=Artist.get_zorder)
            if artist not in stage
        ]

    def _paint(self) -> None:
        marks = self._marks()
        if self.figure.get_layout_engine() is not None:  # once only, so that nothing jumps
            for artist in marks:
                artist.set_in_layout(False)
            _typeset(self.figure)
            self.figure.get_layout_engine().execute(self.figure)  # type: ignore[union-attr]
            self.figure.set_layout_engine(None)
        if self.width and not self.redraws:
            stack(self.figure, self.width / 100)
            self.agg = StampingCanvas(self.figure)
        foreground = marks + [ax.title for ax, fixed in self._titles.items() if not fixed]
        self._paint_background(foreground)
        renderer = self.agg.get_renderer()
        for artist in foreground:
            _typeset(artist)
            artist.draw(renderer)

    def _paint_background(self, foreground: list[Artist]) -> None:
        """Restore this frame's axes. Only panels that differ from the first frame's are redrawn."""
        frames = {
            ax: (_frame_of(ax), fixed and for_figure(ax.get_title())[0])
            for ax, fixed in self._titles.items()
        }
        self._first = self._first or frames
        moved = [ax for ax in frames if frames[ax] != self._first[ax]]

        def all_but_the_moved() -> None:
            with _hidden(moved):
                self.agg.draw()

        def everything() -> None:
            if moved:
                self._restore(tuple(moved), all_but_the_moved)
            else:
                self.agg.stamper.clear()
            artists: list[Artist] = [*moved] or [self.figure]
            for artist in artists:
                _typeset(artist)
                artist.draw(self.agg.stamper)
            self.redraws += 1

        with _hidden(foreground):
            self._restore(tuple(frames.values()), everything)
        for ax in self.figure.axes:
            ax.apply_aspect()

    def _restore(self, key: Any, paint: Callable[[], None]) -> None:
        """Put back the pixels kept under the key, or else paint and keep them."""
        if key in self._backgrounds:
            self.agg.restore_region(self._backgrounds[key])
        else:
            paint()
            self._backgrounds[key] = self.agg.copy_from_bbox(self.figure.bbox)

    def rest(self) -> None:
        self._backgrounds.trim(2)

    def image(self) -> Image.Image:
        """The latest frame. It shares the canvas's memory, so the next frame changes it."""
        size = self.agg.get_width_height()
        return Image.frombuffer("RGBX", size, self.agg.buffer_rgba(), "raw", "RGBX", 0, 1)


def jpeg(image: Image.Image) -> bytes:
    """For live frames: several times quicker than PNG. Colour is kept for each screen pixel."""
    image.save(file := BytesIO(), "JPEG", quality=92, subsampling="4:2:0")
    return file.getvalue()


def png(image: Image.Image) -> bytes:
    """For saved pictures. A palette makes the file a third of the size, and quicker to write."""
    # Most pixels repeat the one before, so the quantiser is given one pixel from each run.
    pixels = np.frombuffer(image.tobytes("raw", "RGBX"), np.uint32)
    starts = np.flatnonzero(np.r_[True, pixels[1:] != pixels[:-1]])
    lengths = np.diff(starts, append=len(pixels))
    colours = pixels[starts].view(np.uint8).reshape(-1, 4)[:, :3]
    runs = Image.fromarray(SPREAD[colours][None]).quantize(256, Image.Quantize.FASTOCTREE)
    indices = np.asarray(runs)[0]
    # Each palette entry is the mean of its pixels, so a large flat area keeps its colour.
    totals = np.transpose([np.bincount(indices, lengths * channel) for channel in colours.T])
    palette = totals / np.bincount(indices, lengths).clip(1)[:, None]
    indexed = Image.frombytes("P", image.size, indices.repeat(lengths).tobytes())
    indexed.putpalette(palette.round().astype(np.uint8).tobytes())
    indexed.save(file := BytesIO(), "PNG", compress_level=4)
    return file.getvalue()
