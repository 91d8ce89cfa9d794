"""Two students use a real JupyterHub that runs the documented configuration."""

import stat
import sys
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import expect
from traitlets.config.loader import PyFileConfigLoader

from tests.browser.driver import LAPTOP, Lab
from tests.browser.explorers import Shown
from tests.browser.hub import CONFIG, PASSWORD, running_hub
from widgets.record.log import Record

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="JupyterHub needs Linux or macOS")
FIRST_PAGE, LECTURE = "00_start_here.ipynb", "02_perceptron.ipynb"


@contextmanager
def logged_in(browser, hub, name):
    with browser.new_context(viewport=LAPTOP) as context:
        lab = Lab(context.new_page(), server=None)
        lab.page.goto(hub.url)
        lab.page.get_by_label("Username").fill(name)
        lab.page.get_by_label("Password").fill(PASSWORD)
        lab.page.get_by_role("button", name="Sign in").click()
        lab.wait_for_kernel(FIRST_PAGE)
        yield lab
        lab.page.goto(f"{hub.url}/hub/logout")


def test_the_configuration_keeps_real_logins_and_separate_users():
    config = PyFileConfigLoader(str(CONFIG)).load_config()
    assert not {"authenticator_class", "spawner_class"} & config.JupyterHub.keys()
    assert config.PAMAuthenticator == {"allowed_groups": {"students"}} and not config.Authenticator
    assert config.JupyterHub.bind_url.startswith("http://127.0.0.1:")


def test_each_student_has_a_folder_that_keeps_their_work_and_is_updated(browser, tmp_path):
    with running_hub(tmp_path) as hub:
        folder = hub.folder("mei")
        with logged_in(browser, hub, "mei") as lab:
            lab.page.goto(f"{hub.url}/user/mei/lab/tree/{LECTURE}?reset")
            lab.wait_for_kernel(LECTURE)
            lab.run_all()
            explorer = Shown(lab, "line_from_weights")
            before = explorer.settled()
            explorer.cell.get_by_role("slider").first.press("End")
            assert explorer.settled() != before
            exercise = lab.cell("one_update")
            exercise.locator(".cm-content").fill("practice.one_update.check([0, -1, -3])")
            lab.page.keyboard.press("ControlOrMeta+Enter")
            expect(exercise).to_contain_text("Correct.")
            lab.save()

        cells = nbformat.read(folder / LECTURE, as_version=4).cells
        (output,) = next(c for c in cells if "explore.line_from_weights" in c.source).outputs
        assert set(output.data) == {"image/png", "text/plain"}
        assert [event.outcome for event in Record(folder).events()] == ["right"]
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700

        with logged_in(browser, hub, "wei"):
            assert "check([0, -1, -3])" not in (hub.folder("wei") / LECTURE).read_text("utf-8")
            assert Record(hub.folder("wei")).events() == []

        (folder / FIRST_PAGE).unlink()
        with logged_in(browser, hub, "mei"):  # which waits for the first page to be there again
            assert "check([0, -1, -3])" in (folder / LECTURE).read_text("utf-8")
