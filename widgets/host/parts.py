"""Make and close widgets.

A layout or a style is a widget too, which the browser has to build. Left alone, every widget brings
its own two, so here equal ones are shared. To change a layout, assign another.
"""

from typing import Any

import ipywidgets as w

_made: dict[Any, w.Widget] = {}


def shared(kind: type[w.Widget], **settings: str) -> w.Widget:
    key = kind, *sorted(settings.items())
    if key not in _made or _made[key].comm is None:  # `Widget.close_all` closes these too
        _made[key] = kind(**settings)
    return _made[key]


def layout(**css: str) -> w.Layout:
    return shared(w.Layout, **css)


def make(kind: type[w.Widget], *args: Any, css: str = "", **settings: Any) -> Any:
    """`kind(*args, **settings)`, where a `layout` or a `style` is a dict and `css` has classes."""
    settings["_dom_classes"] = css.split()  # `add_class` would send a message of its own
    settings["layout"] = layout(**settings.get("layout", {}))
    if style := getattr(kind, "style", None):
        settings["style"] = shared(style.klass, **settings.get("style", {}))
    return kind(*args, **settings)


def close(widget: w.Widget) -> None:
    """Close a widget with its children, which `Widget.close` leaves alive."""
    widget.unobserve_all()
    widget.close()
    for child in getattr(widget, "children", ()):
        close(child)
