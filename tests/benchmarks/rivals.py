"""The kernel's side of the slider benchmark.

It records each frame that the host draws. The rivals then replay those same frames, each from a
plain slider: `interact` with inline matplotlib, ipympl, and the floor, which only swaps pictures.
"""

import json
from base64 import b64decode
from importlib import import_module

import ipywidgets as w
import matplotlib.pyplot as plt
from ipympl.backend_nbagg import Canvas as WebCanvas
from ipympl.backend_nbagg import FigureManager
from IPython.display import display
from matplotlib.figure import Figure
from matplotlib_inline.backend_inline import set_matplotlib_formats

from tests.sweep import pixel, spot
from widgets import Click, Drag, Stops
from widgets.host import live
from widgets.host.explorer import Session, _asked
from widgets.host.parts import close
from widgets.host.view import View, as_address
from widgets.plots.canvas import _typeset
from widgets.plots.style import house_style

view = None
frames = []


class Recorded(View):
    def refresh(self, change=lambda: None):
        self.simulated, self.report = False, self._noted
        before, redraws = self.image.value, self.session.canvas.redraws
        super().refresh(change)
        assert not self.error, self.error
        if self.image.value != before:
            session = Session(self.session.explorer, self.session._given)
            session.values, session._step = self.session.values, self.session.step
            redrew = self.session.canvas.redraws > redraws
            frames.append((session, self.image.value, redrew, self.simulated))

    def _noted(self, share):
        self.simulated = True
        self.bar.show(share)


def host(module, name):
    global view
    view = Recorded(getattr(import_module(f"widgets.explorers.{module}"), name)())
    frames.clear()
    view.refresh()
    view.read = 1
    for control, made in view.inputs.items():
        made.box.add_class(f"control-{control}")
    view.stepper.box.add_class("control-step")
    live.publish(view.box, {}, view.close)


def _keys(at, last):
    """Up to five presses towards the further end, and back again if the slider is short."""
    out, back = ("ArrowRight", "ArrowLeft") if last - at >= at else ("ArrowLeft", "ArrowRight")
    return ([out] * max(last - at, at) + [back] * last)[:5]


def plan():
    """For each control, the inputs that the page should send."""
    session, moves = view.session, {}
    for name, control in session.controls.items():
        if isinstance(control, Stops):
            slider = view.inputs[name].box.children[1]
            moves[name] = [["key", key] for key in _keys(slider.index, len(slider.options) - 1)]
        elif isinstance(control, Drag):
            start = pixel(session, control.panel, session.values[name].reshape(-1, 2)[0])
            path = [spot(session, control.panel, 0.2 + 0.1 * i, 0.75 - 0.08 * i) for i in range(6)]
            moves[name] = [
                ["grab", *start],
                *(["mousemove", *at] for at in path),
                ["drop", *path[-1]],
            ]
        elif isinstance(control, Click):
            places = [(0.15, 0.2), (0.5, 0.55), (0.85, 0.8), (0.3, 0.7), (0.65, 0.3), (0.4, 0.4)]
            moves[name] = [["mousedown", *spot(session, control.panels[0], *at)] for at in places]
        else:
            moves[name] = [["next"]] * (3 if "seed" in name else 5)
    if session.last_step:
        moves["step"] = [["key", key] for key in _keys(session.step, session.last_step)]
    if presets := len(session.explorer.presets):
        moves["presets"] = [["preset", i] for i in range(presets + 1)]
    print(json.dumps(moves))


def costs():
    """Whether each frame since the last call redrew axes, or ran a simulation. Then start again."""
    print(json.dumps([[redrew, simulated] for _, _, redrew, simulated in frames[view.read :]]))
    drawn = len(frames)
    view._reset({})
    del frames[drawn:]
    view.read = drawn


def choose(count):
    """Keep a few frames, spread over the controls, for the rivals to replay."""
    usual = [frame for frame in frames if not frame[3]] or frames[:1]
    frames[:] = [usual[i * len(usual) // count] for i in range(count)]


def sharpness(times):
    set_matplotlib_formats("retina" if times == 2 else "png")


def _slider():
    return w.IntSlider(max=10**6).add_class("control-rival")


def _stage(session, fig):
    stage = session.explorer.stage
    axes = stage(fig, **_asked(stage, session._fixed))
    for ax in fig.axes:
        ax.set_autoscale_on(False)
    return axes


def _draw(i, fig, axes):
    session = frames[i % len(frames)][0]
    session.set()
    session.draw(axes)
    _typeset(fig)


def floor():
    slider, image = _slider(), w.Image(format="url", layout={"max_width": "800px"})

    def swap(change):
        # Bytes after the end of a JPEG are ignored, and make every frame a new value.
        picture = b64decode(bytes(frames[change.new % len(frames)][1]).partition(b",")[2])
        image.value = as_address(picture + str(change.new).encode())

    slider.observe(swap, "value")
    display(w.VBox([slider, image]))


def interact():
    def show(i):
        if frames:
            session = frames[0][0]
            with house_style():
                fig = plt.figure(figsize=session.explorer.size, layout="constrained")
                _draw(i, fig, _stage(session, fig))
                plt.show()

    w.interact(show, i=_slider())


def ipympl():
    session, slider = view.session, _slider()
    with house_style():
        fig = Figure(figsize=session.explorer.size, layout="constrained")
        canvas = WebCanvas(fig)
        FigureManager(canvas, 0)
        axes = _stage(session, fig)
        _typeset(fig)
        fig.get_layout_engine().execute(fig)
        fig.set_layout_engine(None)
    lasting = {ax: set(ax.get_children()) for ax in fig.axes}

    def update(change):
        with house_style():
            for ax, kept in lasting.items():
                for artist in set(ax.get_children()) - kept:
                    artist.remove()
            _draw(change.new, fig, axes)
            canvas.draw_idle()

    slider.observe(update, "value")
    box = w.VBox([slider, canvas])
    live.publish(box, {}, lambda: close(box))
