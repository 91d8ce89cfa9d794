"""Record the README's animation: the first page's slider, dragged in real JupyterLab.

python -m tests.record docs/explorer.gif
"""

import sys
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import laptop

DEGREES = [*range(1, 13), *range(11, 1, -1)]


def main(path):
    with laptop() as lab:
        lab.open("00_start_here.ipynb")
        lab.run_all()
        explorer = lab.cell("degree_ladder").locator(".workbook-explorer")
        track = explorer.locator(".noUi-base").first.bounding_box()
        explorer.get_by_role("slider").first.hover()
        lab.page.mouse.down()
        frames = []
        for Q in DEGREES:
            lab.page.mouse.move(track["x"] + track["width"] * Q / max(DEGREES), track["y"])
            expect(explorer.locator(".workbook-caption")).to_contain_text(f"Degree {Q} ")
            lab.page.wait_for_timeout(300)
            frames.append(Image.open(BytesIO(explorer.screenshot())).convert("RGB"))
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=380, loop=0)


if __name__ == "__main__":
    main(*sys.argv[1:])
