"""The wheel carries all that the command needs away from the checkout."""

import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]


def test_the_wheel_has_the_lectures_the_data_and_the_settings(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(wheel) as archive:
        archive.extractall(tmp_path)

    ask = "from workbook.files import shipped_lectures; print(shipped_lectures())"
    lectures = subprocess.check_output([sys.executable, "-c", ask], cwd=tmp_path, text=True)
    assert Path(lectures.strip()) == tmp_path / "workbook" / "lectures"
    for path in ROOT.glob("lectures/*.ipynb"):
        assert (tmp_path / "workbook" / path.relative_to(ROOT)).is_file()
    for path in [*ROOT.glob("mlcore/data/*.*"), *ROOT.glob("widgets/**/*.[jc]s*")]:
        assert (tmp_path / path.relative_to(ROOT)).read_bytes() == path.read_bytes()
    settings = {path.parent.name for path in tmp_path.glob("*.data/**/ml-workbook.json")}
    assert settings == {"jupyter_server_config.d", "overrides.d"}
