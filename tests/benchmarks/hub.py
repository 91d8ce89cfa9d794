"""Twenty students on a real JupyterHub log in, run a lecture and move its sliders, all at once.

They speak to the hub as JupyterLab does, but with no browser, whose work would be on their own
computers.
"""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import nbformat
import psutil
import requests
import websocket
from jupyter_client.session import Session
from jupyter_server.services.kernels.connection.base import deserialize_binary_message

from tests.benchmarks.timing import header, row
from tests.browser.hub import PASSWORD, running_hub

LECTURE = "02_perceptron.ipynb"


class Student:
    def __init__(self, hub, name):
        self.hub, self.name, self.session = hub, name, Session()
        self.web, self.explorers, self.frames = requests.Session(), [], []
        self.web.trust_env = False  # loopback needs no proxy

    def post(self, path, **options):
        reply = self.web.post(self.hub.url + path, **options)
        assert reply.ok, reply.text
        return reply

    def log_in(self):
        self.web.get(f"{self.hub.url}/hub/login")
        account = {"username": self.name, "password": PASSWORD}
        form = account | {"_xsrf": self.web.cookies["_xsrf"]}
        self.post("/hub/login", data=form, allow_redirects=False)
        self.web.cookies.clear()
        token = self.post(f"/hub/api/users/{self.name}/tokens", json={"auth": account}).json()[
            "token"
        ]
        self.web.headers["Authorization"] = f"token {token}"
        self.post(f"/hub/api/users/{self.name}/server")
        while not self.web.get(f"{self.hub.url}/hub/api/users/{self.name}").json()["server"]:
            time.sleep(1)

    def run_a_lecture(self):
        kernels = f"/user/{self.name}/api/kernels"
        address = f"{self.hub.url}{kernels}/{self.post(kernels).json()['id']}/channels"
        self.socket = self.connect(address.replace("http", "ws", 1))
        for cell in nbformat.read(self.hub.folder(self.name) / LECTURE, as_version=4).cells:
            if cell.cell_type == "code":
                said = self.ask("execute_request", {"code": cell.source, "silent": False})
                states = [content.get("data", {}).get("state", {}) for content in said]
                self.explorers += [state["setup"] for state in states if "setup" in state]

    def connect(self, address, retries=7):
        """The proxy gives up on a kernel that takes 20 s to start. JupyterLab then tries again."""
        token = {"Authorization": self.web.headers["Authorization"]}
        try:
            return websocket.create_connection(
                address, header=token, timeout=300, http_no_proxy=["127.0.0.1"]
            )
        except websocket.WebSocketBadStatusException as error:
            if error.status_code != 599 or not retries:
                raise
            return self.connect(address, retries - 1)

    def move_sliders(self):
        """Ask for up to four stops of one slider of each explorer, one straight after another."""
        for setup in self.explorers:
            for control in [c for c in setup["controls"] if c["kind"] == "slider"][:1]:
                for stop in control["stops"][:4]:
                    values = setup["start"]["values"] | {control["name"]: stop}
                    request = {"id": 1, "seen": 999, "state": setup["start"] | {"values": values}}
                    data = {"method": "custom", "content": request}
                    said = self.ask("comm_msg", {"comm_id": setup["channel"], "data": data})
                    self.frames.append(said[-2]["data"]["content"]["frame"])

    def ask(self, kind, content):
        """Send a message to the kernel, and give what it says until it is idle."""
        message, said = self.session.msg(kind, content) | {"channel": "shell"}, []
        self.socket.send(json.dumps(message, default=str))
        while not said or said[-1].get("execution_state") != "idle":
            data = self.socket.recv()
            reply = json.loads(data) if isinstance(data, str) else deserialize_binary_message(data)
            assert "ename" not in reply["content"], reply["content"]
            if (
                reply["channel"] == "iopub"
                and reply["parent_header"].get("msg_id") == message["msg_id"]
            ):
                said.append(reply["content"])
        return said


def megabytes(processes):
    """Memory that several processes use is divided among them."""
    return sum(process.memory_full_info().pss for process in processes) / 1e6


def main(args):
    count = args.sample or 20
    with (
        TemporaryDirectory() as home,
        running_hub(Path(home)) as hub,
        ThreadPoolExecutor(count) as pool,
    ):
        students = [Student(hub, f"student{i}") for i in range(count)]
        top = psutil.Process(hub.process.pid)
        own = [top, *top.children()]
        header(f"{count} students at once", "Median wait, s", "Longest, s", "MB each", "Largest")
        for job in (Student.log_in, Student.run_a_lecture, Student.move_sliders):

            def wait(student, job=job):
                began = time.perf_counter()
                job(student)
                return time.perf_counter() - began

            waits = list(pool.map(wait, students))
            servers = [process for process in top.children() if process not in own]
            sizes = [megabytes([server, *server.children()]) for server in servers]
            name = job.__name__.replace("_", " ").capitalize()
            times = f"{median(waits):.1f}", f"{max(waits):.1f}"
            row(name, *times, f"{mean(sizes):.0f}", f"{max(sizes):.0f}")
        frames = sum(len(student.frames) for student in students)
        print(f"\nThey got {frames} frames, {frames / max(waits):.0f} a second in all.")
        print(f"The hub and its proxy take {megabytes(own):.0f} MB.")
