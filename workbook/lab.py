"""Serve a folder in JupyterLab, to this computer only."""

import os
import secrets
import signal
import socket
import sysconfig
from pathlib import Path
from typing import Any

import zmq
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager as CONTENTS
from jupyterlab.labapp import LabApp

from workbook.errors import CommandError
from workbook.files import shipped_lectures

FIRST_PAGE = "00_start_here.ipynb"
LOOPBACK = "127.0.0.1"
PORTS_TO_TRY = 50


def free_port(first: int) -> int:
    """The first free loopback port from this one upwards."""
    ports = range(first, min(first + PORTS_TO_TRY, 65536))
    for port in ports:
        try:
            socket.create_server((LOOPBACK, port)).close()
        except OSError:
            continue
        return port
    raise CommandError(f"No port from {first} to {ports[-1]} is free. Choose another with --port.")


def _page_config(_: object, config: dict[str, Any]) -> dict[str, Any]:
    # The tab's icon shows when the kernel is busy, so each move of a slider would load it twice.
    busy_icon = "@jupyterlab/application-extension:faviconbusy"
    disabled = [*config.get("disabledExtensions", []), busy_icon, "jupyterlab-jupytext"]
    return config | {"buildCheck": False, "disabledExtensions": disabled}


def _prepare_terminals(folder: Path, settings: dict[str, object]) -> None:
    """Make JupyterLab's terminals start in the folder, and find the `workbook` command."""
    os.chdir(folder)
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    if os.name != "nt":  # Jupyter may start a login shell, which resets the PATH
        settings["ServerApp.terminado_settings"] = {
            "shell_command": [os.environ.get("SHELL", "sh")]
        }


def serve(folder: Path, *, port: int, browser: bool) -> None:
    """Run JupyterLab on the folder until Ctrl-C, or Shut Down in its File menu."""
    page = f"/lab/tree/{FIRST_PAGE}" if (folder / FIRST_PAGE).exists() else "/lab"
    token = secrets.token_hex(24)
    # These beat the user's own Jupyter settings. The server runs in this process, so the token
    # is on no command line.
    settings: dict[str, object] = {
        "ServerApp.root_dir": folder,
        "ServerApp.preferred_dir": folder,
        "ServerApp.contents_manager_class": f"{CONTENTS.__module__}.{CONTENTS.__name__}",
        f"{CONTENTS.__name__}.root_dir": folder,
        f"{CONTENTS.__name__}.preferred_dir": "",
        "AsyncMappingKernelManager.root_dir": folder,
        "ServerApp.ip": LOOPBACK,
        "ServerApp.port": free_port(port),
        "ServerApp.port_retries": PORTS_TO_TRY,
        "ServerApp.allow_root": True,
        "ServerApp.log_level": "ERROR",
        "ServerApp.open_browser": browser,
        "ServerApp.kernel_spec_manager_class": "workbook.kernel.WarmKernelOnly",
        # Without this, every kernel prints a warning about eavesdropping.
        "MappingKernelManager.transport_encryption": "auto" if zmq.has("curve") else "disabled",
        "IdentityProvider.token": token,
        "LabApp.default_url": page,
        "LabApp.log_level": "ERROR",
        "LabApp.open_browser": browser,
    }
    if not folder.samefile(shipped_lectures()):  # only authors work with pairs
        settings["ServerApp.jpserver_extensions"] = "jupyterlab_jupytext=False"
    _prepare_terminals(folder, settings)
    server = LabApp.initialize_server([f"--{name}={value}" for name, value in settings.items()])
    server.web_app.settings["page_config_hook"] = _page_config
    # Ctrl-C stops the kernels and the server as SIGTERM does, with no question asked.
    signal.signal(signal.SIGINT, signal.getsignal(signal.SIGTERM))

    def announce() -> None:
        if server.port != port:
            print(f"Port {port} is not free, so this is port {server.port}.")
        print(f"The workbook is at {server.connection_url.rstrip('/')}{page}?token={token}")
        print("To stop, save your work and press Ctrl-C here.", flush=True)

    server.io_loop.add_callback(announce)  # behind the callback that starts listening
    server.start()
