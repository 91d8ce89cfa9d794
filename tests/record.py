"""Record the README's animation: the first page's slider, dragged in real JupyterLab.

python -m tests.record docs/explorer.gif
"""

import re
import sys
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import laptop
from tests.browser.explorers import Shown

DEGREES = [*range(1, 13), *range(11, 1, -1)]


def main(path):
    with laptop() as lab:
        lab.open("00_start_here.ipynb")
        lab.run_all()
        shown = Shown(lab, "degree_ladder")
        explorer = shown.cell.locator(".workbook-explorer")
        shown.settled()
        explorer.scroll_into_view_if_needed()
        shown.slider("Q").hover()
        track = explorer.locator(".workbook-for-Q .noUi-base").bounding_box()
        lab.page.mouse.down()
        frames = []
        for Q in DEGREES:
            lab.page.mouse.move(track["x"] + track["width"] * Q / max(DEGREES), track["y"])
            expect(shown.picture).to_have_attribute("data-state", re.compile(f'"Q":"{Q}"'))
            lab.page.wait_for_timeout(300)
            frames.append(Image.open(BytesIO(explorer.screenshot())).convert("RGB"))
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=380, loop=0)


if __name__ == "__main__":
    main(*sys.argv[1:])
