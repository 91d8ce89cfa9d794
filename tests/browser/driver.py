"""Start the real `workbook` command, and work its JupyterLab through Playwright.

Nothing here needs pytest, so benchmarks use it too:

    with laptop() as lab:
        lab.open("02_perceptron.ipynb")
        lab.run_all()
"""

import json
import os
import shutil
import socket
import subprocess
import sysconfig
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import parse_qs, quote, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from playwright.sync_api import sync_playwright

LAPTOP = {"width": 1366, "height": 768}
PATIENCE = 120  # seconds
WORKBOOK = Path(shutil.which("workbook", path=sysconfig.get_path("scripts")))
PANEL = "window.jupyterapp?.shell.currentWidget"


@dataclass(frozen=True)
class Server:
    folder: Path
    url: str  # as printed, with the token
    process: subprocess.Popen
    log: Path

    @property
    def origin(self):
        return f"http://{urlsplit(self.url).netloc}"

    @property
    def token(self):
        return parse_qs(urlsplit(self.url).query)["token"][0]

    def ask(self, path, body=None, method=None):
        """Call the server's REST interface, as JupyterLab does."""
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"token {self.token}"}
        request = Request(f"{self.origin}/api/{quote(path)}", data, headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
            return json.loads(reply.read() or "null")


def unused_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def private_jupyter(home):
    """An environment whose Jupyter settings, kernelspecs and state all live under `home`."""
    config = home / "config"
    config.mkdir(parents=True, exist_ok=True)
    exposed = {"LabApp": {"expose_app_in_browser": True}}  # gives the page `window.jupyterapp`
    (config / "jupyter_lab_config.json").write_text(json.dumps(exposed))
    return os.environ | {
        "JUPYTER_CONFIG_DIR": str(config),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "IPYTHONDIR": str(home / "ipython"),
    }


@contextmanager
def running_workbook(folder, home, *, port=None, command=WORKBOOK):
    """Run `workbook open FOLDER`, and stop it afterwards as File → Shut Down does."""
    env = private_jupyter(home)
    log = home / "workbook.log"
    words = [command, "open", folder, "--no-browser", "--port", str(port or unused_port())]
    with (
        log.open("wb") as output,
        subprocess.Popen(
            words, env=env, cwd=home, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        ) as process,
    ):
        try:
            server = Server(folder, printed_url(process, log), process, log)
            try:
                yield server
            finally:
                with suppress(OSError):  # it may be gone before it has answered
                    server.ask("shutdown", {})
                process.wait(PATIENCE)
        finally:
            if process.poll() is None:  # on Windows the server is a child of the command
                for child in psutil.Process(process.pid).children(recursive=True):
                    child.kill()
                process.kill()


def printed_url(process, log):
    deadline = time.monotonic() + PATIENCE
    while "Ctrl-C" not in (text := log.read_text(encoding="utf-8", errors="replace")):
        if process.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"workbook did not start:\n{text}")
        time.sleep(0.1)
    return next(word for word in text.split() if word.startswith("http://127.0.0.1:"))


def find_chromium():
    names = (
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        os.path.expandvars(r"%ProgramFiles%\Google\Chrome\Application\chrome.exe"),
        os.path.expandvars(r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe"),
    )
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    """The Chromium on PATH, headless."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        try:
            yield browser
        finally:
            browser.close()


class Lab:
    """One JupyterLab tab. Its methods act on the notebook in front, and wait until done."""

    def __init__(self, page, server):
        self.page = page
        self.server = server
        page.set_default_timeout(PATIENCE * 1000)
        page.on("dialog", lambda dialog: dialog.accept())  # the browser's "Leave this page?"

    @property
    def notebook(self):
        """A locator for the notebook in front."""
        panel_id = self.page.evaluate(f"{PANEL}.id")
        return self.page.locator(f".jp-NotebookPanel[id='{panel_id}']")

    @property
    def popups(self):
        """A locator for JupyterLab's dialogs and notifications."""
        return self.page.locator(".jp-Dialog, .Toastify__toast")

    def open(self, name):
        """Load the page afresh, with only this notebook in it."""
        path = f"/lab/tree/{quote(name)}?reset&token={self.server.token}"
        self.page.goto(self.server.origin + path)
        self.wait_for_kernel(name)

    def wait_for_kernel(self, name):
        """Wait until this notebook is in front and its kernel is ready."""
        self.page.wait_for_function(
            f"""name => {{
                const panel = {PANEL}, kernel = panel?.sessionContext?.session?.kernel;
                return panel?.context?.path === name && panel.context.isReady
                    && kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }}""",
            arg=name,
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name):
        """Run a JupyterLab command, as its menu item does."""
        self.page.evaluate(
            """([name, seconds]) => new Promise((resolve, reject) => {
                window.jupyterapp.commands.execute(name).then(() => resolve(), reject);
                setTimeout(() => reject(new Error(`${name} did not finish`)), seconds * 1000);
            })""",
            [name, PATIENCE],
        )

    def run_all(self):
        self.command("notebook:run-all-cells")

    def save(self):
        self.command("docmanager:save")

    def shut_down_kernel(self):
        self.page.evaluate(f"{PANEL}.sessionContext.shutdown()")

    def reopen(self):
        """Come back another day: stop the kernel, and load the saved notebook in a new page."""
        name = self.page.evaluate(f"{PANEL}.context.path")
        self.shut_down_kernel()
        self.open(name)

    def cell(self, text):
        """Scroll to the first code cell whose source has this text, and give its locator."""
        index = self.page.evaluate(
            f"""async text => {{
                const notebook = {PANEL}.content;
                const index = notebook.widgets.findIndex(({{model}}) =>
                    model.type === "code" && model.sharedModel.getSource().includes(text));
                if (index < 0) throw new Error(`No code cell has ${{text}}`);
                notebook.activeCellIndex = index;
                await notebook.scrollToItem(index, "start");
                return index;
            }}""",
            text,
        )
        return self.notebook.locator(f".jp-Cell[data-windowed-list-index='{index}']")


@contextmanager
def laptop(viewport=LAPTOP, sharpness=2):
    """A tab on a new copy of the workbook, by default on a high-resolution laptop screen."""
    with (
        TemporaryDirectory() as home,
        running_workbook(Path(home, "lectures"), Path(home)) as server,
        chromium() as browser,
    ):
        yield Lab(browser.new_page(viewport=viewport, device_scale_factor=sharpness), server)
