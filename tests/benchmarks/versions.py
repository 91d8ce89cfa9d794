"""JupyterLab on this checkout and on the last release, side by side in one browser."""

import os
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.browser.driver import LAPTOP, Lab, chromium, running_workbook

CHECKOUT = Path(__file__).parents[2]
RELEASE = "24bc622"  # version 0.2.0, which needs ipyevents


@contextmanager
def _serving(code):
    with TemporaryDirectory() as home, ExitStack() as stack:
        with patch.dict(os.environ, PYTHONPATH=str(code)):
            server = stack.enter_context(running_workbook(Path(home, "lectures"), Path(home)))
        yield server


@contextmanager
def this_version():
    """A browser, and this checkout's server."""
    with _serving(CHECKOUT) as server, chromium() as browser:
        yield browser, server


@contextmanager
def both_versions():
    """A browser, this checkout's server and the release's server."""
    with TemporaryDirectory() as scratch:
        archive, release = Path(scratch, "release.zip"), Path(scratch, "release")
        subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=CHECKOUT, check=True)
        unpack_archive(archive, release)
        with _serving(release) as old, this_version() as (browser, new):
            yield browser, new, old


@contextmanager
def tab(browser, server, patience=30):
    """A tab on a high-resolution laptop screen. Its kernels are stopped afterwards."""
    with browser.new_context(viewport=LAPTOP, device_scale_factor=2) as context:
        lab = Lab(context.new_page(), server)
        lab.page.set_default_timeout(1000 * patience)
        try:
            yield lab
        finally:
            lab.page.close()
            for session in server.ask("sessions"):
                server.ask(f"sessions/{session['id']}", method="DELETE")
