import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_a_wrong_formula_in_mlcore_fails_its_lecture(tmp_path):
    shutil.copytree(ROOT / "mlcore", tmp_path / "mlcore")
    shutil.copy(ROOT / "lectures" / "17_entropy_and_gain.ipynb", tmp_path)
    impurity = tmp_path / "mlcore" / "trees" / "impurity.py"
    impurity.write_text(impurity.read_text("utf-8").replace("np.log2", "np.log"), "utf-8")
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-x", "--color=no"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 1 and "Cell outputs differ" in run.stdout
