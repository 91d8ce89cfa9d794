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
def both_versions():
    """A browser, this checkout's server and the release's server."""
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        archive, release = Path(scratch, "release.zip"), Path(scratch, "release")
        subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=CHECKOUT, check=True)
        unpack_archive(archive, release)
        servers = []
        for name, code in (("new", CHECKOUT), ("old", release)):
            home = Path(scratch, name)
            with patch.dict(os.environ, PYTHONPATH=str(code)):
                servers.append(stack.enter_context(running_workbook(home / "lectures", home)))
        yield stack.enter_context(chromium()), *servers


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
