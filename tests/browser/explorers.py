"""Work an explorer in the page, as a reader does."""

import json

import nbformat
from playwright.sync_api import expect

from tests.sweep import pixel


def run_notebook(lab, name, *sources):
    """Write a notebook with these cells, open it and run it."""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    cells = [nbformat.v4.new_code_cell(source.strip()) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), lab.server.folder / name)
    lab.open(name)
    lab.run_all()


class Shown:
    """The explorer in the first cell whose source has this text."""

    def __init__(self, lab, text):
        self.page, self.cell = lab.page, lab.cell(text)
        self.picture = self.cell.locator(".workbook-picture")
        self.caption = self.cell.locator(".workbook-caption")
        self.note = self.cell.locator(".workbook-bar [role=status]")

    def slider(self, name):
        return self.cell.locator(f".workbook-for-{name}").get_by_role("slider")

    def readout(self, name):
        return self.cell.locator(f".workbook-for-{name} .widget-readout")

    def press(self, label):
        self.cell.locator(".jp-OutputArea").get_by_role("button", name=label).click()

    def type(self, name, text):
        self.readout(name).fill(text)
        self.readout(name).press("Enter")

    def settled(self):
        """Wait until the picture is the one for the controls' values, and return its state."""
        expect(self.picture).to_have_attribute("aria-busy", "false")
        return json.loads(self.picture.get_attribute("data-state"))

    def place(self, session, panel, point):
        """Where a point is on the screen. `session` has drawn the same picture."""
        self.picture.scroll_into_view_if_needed()
        box, (x, y) = self.picture.bounding_box(), pixel(session, panel, point)
        scale = box["width"] / session.canvas.figure.bbox.width
        return box["x"] + scale * x, box["y"] + scale * y
