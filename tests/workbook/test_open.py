"""`workbook open`, without a browser."""

import json
import socket
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.browser.driver import running_workbook
from workbook.cli import main


def get(server, path, *, token):
    with closing(HTTPConnection(urlsplit(server.url).netloc)) as connection:
        connection.request("GET", path, headers={"Authorization": f"token {token}"})
        response = connection.getresponse()
        return response.status, json.load(response)


def test_a_busy_port_and_the_users_own_jupyter_set_up_do_no_harm(tmp_path, monkeypatch):
    other = tmp_path / "other" / "kernels" / "python3"
    other.mkdir(parents=True)
    spec = {"argv": ["another-python"], "display_name": "Other", "language": "python"}
    (other / "kernel.json").write_text(json.dumps(spec))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "other"))
    (tmp_path / "config").mkdir()
    elsewhere = str(tmp_path / "other")
    settings = {
        "IdentityProvider": {"token": ""},
        "ServerApp": {"ip": "localhost", "preferred_dir": elsewhere, "notebook_dir": elsewhere},
        "ContentsManager": {"preferred_dir": elsewhere},
        "FileContentsManager": {"root_dir": elsewhere},
        "NotebookApp": {"notebook_dir": elsewhere},
    }
    (tmp_path / "config" / "jupyter_server_config.json").write_text(json.dumps(settings))

    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with running_workbook(tmp_path / "我的 lectures", tmp_path, port=port) as server:
            assert get(server, "/api/contents", token="")[0] == 403
            assert get(server, "/api/contents/00_start_here.ipynb", token=server.token)[0] == 200
            kernels = get(server, "/api/kernelspecs", token=server.token)[1]["kernelspecs"]
            path = "/lab/api/settings/@jupyterlab/apputils-extension:kernels-settings"
            schema = get(server, path, token=server.token)[1]["schema"]

    assert kernels["python3"]["spec"]["argv"][0].startswith(sys.prefix)
    assert schema["properties"]["commsOverSubshells"]["default"] == "disabled"
    assert server.process.returncode == 0
    log = server.log.read_text(encoding="utf-8")
    assert f"Port {port} is not free" in log and "Traceback" not in log


def test_a_folder_that_cannot_be_made_is_explained(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["open", str(tmp_path / "file" / "lectures")]) == 1
    assert "Choose a folder that you can write to" in capsys.readouterr().err


@pytest.mark.parametrize("port", ["0", "65536", "http"])
def test_a_bad_port_is_explained(port, capsys):
    with pytest.raises(SystemExit):
        main(["--port", port])
    assert f"got '{port}', but a port is a number from 1 to 65535" in capsys.readouterr().err
