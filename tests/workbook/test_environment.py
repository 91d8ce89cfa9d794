"""`python -m workbook` in a clone, with the installer replaced by a log of its commands."""

import re
import tomllib

import pytest

from tests.workbook.folders import ROOT
from workbook import environment
from workbook.errors import CommandError


@pytest.fixture
def installs(tmp_path, monkeypatch):
    home, log = tmp_path / "environment", []
    (tmp_path / "pyproject.toml").write_text('[project]\nversion = "99"')
    places = {
        "PYTHON": home / environment.PYTHON.relative_to(environment.HOME),
        "HOME": home,
        "CLONE": tmp_path,
        "PROJECT": tmp_path / "pyproject.toml",
    }
    for name, path in places.items():
        monkeypatch.setattr(environment, name, path)
    monkeypatch.setattr(environment, "_uv", lambda: ["uv"])
    monkeypatch.setattr(environment, "_run", lambda *words: log.append(words))
    return log


def test_it_installs_once_and_the_test_tools_only_for_the_tests(installs):
    assert environment.is_needed(tests=False)
    for tests in (False, False, True, True, False):
        environment._prepare(tests)
    assert ["--group" in words for words in installs] == [False, True]
    assert all("--only-binary=:all:" in words for words in installs)


def test_new_requirements_or_a_broken_environment_are_installed_again(installs):
    environment._prepare(False)
    environment.PROJECT.write_text('[project]\nversion = "100"')
    environment._prepare(False)
    environment.PYTHON.unlink()
    environment._prepare(False)
    assert len(installs) == 3 and environment.PYTHON.exists()


def test_a_failed_install_is_tried_again(installs, monkeypatch, capsys):
    def offline(*words):
        raise CommandError("no internet")

    with monkeypatch.context() as patch:
        patch.setattr(environment, "_run", offline)
        assert environment.run_inside([], tests=False) == 1
    assert "no internet" in capsys.readouterr().err
    environment._prepare(False)
    assert len(installs) == 1


def test_conda_gets_the_same_libraries():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    conda = (ROOT / "environment.yml").read_text().replace("_", "-").replace("-base>", ">")
    listed = set(re.findall(r"- (\S+>=\S+)", conda)) - {f"python{project['requires-python']}"}
    assert listed == {needed.partition(";")[0] for needed in project["dependencies"]}
