"""Run lectures in real JupyterLab, and write screenshots of each from top to bottom.

python -m tests.look_in_lab FOLDER 02_perceptron [LECTURE ...]
"""

import sys
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.browser.driver import laptop

WINDOW = {"width": 1100, "height": 1900}


def screenshots(lab, lecture):
    lab.open(f"{lecture}.ipynb")
    if lab.page.locator("#filebrowser").is_visible():
        lab.command("application:toggle-left-area")
    lab.run_all()
    pane = lab.notebook.locator(".jp-WindowedPanel-outer")
    lab.page.wait_for_timeout(1500)  # JupyterLab scrolls to the last cell after Run All
    top, previous = 0, None
    while (reached := pane.evaluate("(p, y) => (p.scrollTop = y, p.scrollTop)", top)) != previous:
        lab.page.wait_for_timeout(700)
        for trouble in lab.notebook.locator(
            "mjx-merror, .jp-OutputArea [data-mime-type$=stderr]"
        ).all():
            print(f"{lecture}: {trouble.inner_text()}")
        yield Image.open(BytesIO(pane.screenshot()))
        top, previous = reached + WINDOW["height"] - 200, reached
    lab.save()
    lab.shut_down_kernel()


def main(folder, *lectures):
    Path(folder).mkdir(parents=True, exist_ok=True)
    with laptop(WINDOW, sharpness=1) as lab:
        for lecture in lectures:
            shots = list(screenshots(lab, lecture))
            for i in range(0, len(shots), 2):
                page = Image.new("RGB", (2 * shots[i].width, shots[i].height), "white")
                for side, shot in enumerate(shots[i : i + 2]):
                    page.paste(shot, (side * shot.width, 0))
                path = Path(folder, f"{Path(lecture).name}_{i // 2 + 1}.png")
                page.save(path, compress_level=1)
                print(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
