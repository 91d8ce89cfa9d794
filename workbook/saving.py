"""Keep the workbook's live widgets out of saved notebooks.

A widget lives in its kernel, so a saved view of one reopens as "model not found". Without the
view, Jupyter shows the picture and caption that were saved beside it.

This module is also a Jupyter server extension, switched on by jupyter-config/server.json.
"""

from typing import Any

MARK = "workbook"  # the key, in an output's metadata, that says the output is ours
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def drop_widget_views(notebook: dict[str, Any]) -> None:
    """Remove the widget view from each marked output, and the output if that was all of it."""
    for cell in notebook.get("cells", []):
        for output in list(cell.get("outputs", [])):
            if MARK in output.get("metadata", {}):
                output["data"].pop(WIDGET_VIEW, None)
                if not output["data"]:
                    cell["outputs"].remove(output)


def before_save(model: dict[str, Any], **_: Any) -> None:
    """The server's pre-save hook."""
    if model["type"] == "notebook":
        drop_widget_views(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    # Extensions load in alphabetical order, so jupytext has already put in its contents manager.
    server.contents_manager.register_pre_save_hook(before_save)
