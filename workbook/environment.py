"""A clone's own Python environment, made on first use. This needs only the standard library."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import tomllib
import venv
from collections.abc import Sequence
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from pathlib import Path

from workbook.errors import CommandError

CLONE = Path(__file__).resolve().parents[1]
PROJECT = CLONE / "pyproject.toml"
HOME = CLONE / ".venv-workbook"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def is_needed(tests: bool) -> bool:
    """Whether this is a clone, and the running Python lacks this version of the workbook."""
    if not PROJECT.is_file():
        return False
    wanted = tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]["version"]
    try:
        return version("ml-workbook") != wanted or (tests and find_spec("nbval") is None)
    except PackageNotFoundError:
        return True


def _run(*words: str | Path) -> None:
    if subprocess.run(words, cwd=CLONE).returncode:
        raise CommandError(
            "The set-up did not finish, and the lines above say why. It needs the internet. "
            "It is safe to run the command again."
        )


def _uv() -> list[str | Path]:
    """The command for uv, which is installed into the environment if the machine has none."""
    if found := shutil.which("uv"):
        return [found]
    if find_spec("ensurepip"):
        _run(PYTHON, "-c", "import ensurepip; ensurepip.bootstrap()")
        pip: list[str | Path] = [PYTHON, "-m", "pip"]
    elif find_spec("pip"):
        pip = [sys.executable, "-m", "pip", "--python", PYTHON]
    else:
        raise CommandError(
            "This Python cannot install packages. On Debian or Ubuntu, run "
            "`sudo apt install python3-venv`, then run this command again."
        )
    _run(*pip, "install", "--quiet", "--disable-pip-version-check", "--only-binary=:all:", "uv")
    return [PYTHON, "-m", "uv"]


def _prepare(tests: bool) -> None:
    """Make or refresh the environment. When nothing has changed, this uses no network."""
    made = HOME / "made-by.txt"
    maker = f"{CLONE}\n{sys.base_prefix}\n{sys.version}".encode()
    if not (PYTHON.exists() and made.exists() and made.read_bytes() == maker):
        if Path(sys.prefix) != HOME:
            venv.create(HOME, clear=True, symlinks=os.name != "nt")
        made.write_bytes(maker)
    inputs = [PROJECT, *sorted(CLONE.glob("jupyter-config/*"))]
    state = hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).hexdigest()
    done = HOME / ("has-tests.txt" if tests else "has-workbook.txt")
    if done.exists() and done.read_text() == state:
        return
    print(f"Installing what the workbook needs in {HOME.name}. This happens once.", flush=True)
    # With wheels only, uv takes the newest versions that this machine can use without a compiler.
    options = ["--quiet", "--only-binary=:all:", "--compile-bytecode", "--editable", "."]
    _run(*_uv(), "pip", "install", "--python", PYTHON, *options, *["--group", "test"] * tests)
    for mark in (HOME / "has-workbook.txt", done):
        mark.write_text(state)


def run_inside(words: Sequence[str], tests: bool) -> int:
    """Run `workbook` with these arguments in the clone's environment, and give its exit status."""
    try:
        _prepare(tests)
    except (CommandError, OSError) as error:
        print(f"workbook: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    start = "import sys; from workbook.cli import main; sys.exit(main())"
    command = [str(PYTHON), "-c", start, *words]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child too, which acts on it
    return subprocess.call(command)
