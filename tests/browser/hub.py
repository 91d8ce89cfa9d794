"""A real JupyterHub on loopback, from the documented configuration.

Only the logins and the spawner differ, so that no system users are needed.
"""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.browser.driver import PATIENCE, unused_port

CONFIG = Path(__file__).parents[2] / "docs" / "jupyterhub_config.py"
PASSWORD = "only for this test"
OVERRIDES = """
load_subconfig({config!r})
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = {password!r}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.args += ["--allow-root", "--LabApp.expose_app_in_browser=True"]
"""


@dataclass(frozen=True)
class Hub:
    url: str
    home: Path
    process: subprocess.Popen

    def folder(self, student):
        return self.home / student / "my-lectures"


@contextmanager
def running_hub(home):
    port, log = unused_port(), home / "hub.log"
    settings = OVERRIDES.format(config=str(CONFIG), password=PASSWORD, homes=f"{home}/{{username}}")
    (home / "jupyterhub_config.py").write_text(settings, encoding="utf-8")
    words, env = [sys.executable, "-m", "jupyterhub"], os.environ | {"HUB_PORT": str(port)}
    with (
        log.open("wb") as output,
        subprocess.Popen(words, env=env, cwd=home, stdout=output, stderr=output) as process,
    ):
        try:
            deadline = time.monotonic() + PATIENCE
            while "is now running" not in (text := log.read_text("utf-8", "replace")):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The hub did not start:\n{text}")
                time.sleep(0.1)
            yield Hub(f"http://127.0.0.1:{port}", home, process)
        finally:
            process.terminate()  # it stops its proxy and the students' servers
