"""Fixtures: the real `workbook` command on a temporary folder, and a browser that visits it."""

import os

import pytest

from tests.browser.driver import LAPTOP, Lab, chromium, find_chromium, running_workbook


# Playwright keeps an event loop running, which must not outlive the module and meet nbval's.
@pytest.fixture(scope="module")
def browser():
    if find_chromium() is None:
        stop = pytest.fail if os.environ.get("WORKBOOK_REQUIRE_BROWSER") else pytest.skip
        stop("Browser tests need chromium, chromium-browser or google-chrome on PATH.")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One server for each test module. `server.folder` is the student's folder."""
    home = tmp_path_factory.mktemp("student")
    with running_workbook(home / "my lectures 講義", home) as running:
        yield running


@pytest.fixture
def lab(browser, server):
    """A new tab on a high-resolution laptop screen, before any notebook is opened."""
    with browser.new_context(viewport=LAPTOP, device_scale_factor=2) as context:
        yield Lab(context.new_page(), server)
