"""Which notebooks are open in a Jupyter server that this user is running."""

import json
from collections.abc import Callable
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, Request, build_opener

from jupyter_server.serverapp import list_running_servers


def open_notebooks(folder: Path) -> Callable[[Path], bool]:
    """A test for the notebooks in the folder. If a server will not say, all of its are open."""
    busy: set[Path] = set()
    folder = folder.resolve()
    for server in list_running_servers():
        root = Path(server.get("root_dir", folder)).resolve()
        if not (folder.is_relative_to(root) or root.is_relative_to(folder)):
            continue
        headers = {"Authorization": f"token {server['token']}"}
        request = Request(f"{server['url']}api/sessions", headers=headers)
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=10) as reply:
                busy |= {(root / session["path"]).resolve() for session in json.load(reply)}
        except (OSError, ValueError) as error:
            if not (isinstance(error, URLError) and isinstance(error.reason, ConnectionError)):
                busy.add(root)
    return lambda path: any(map(path.resolve().is_relative_to, busy))
