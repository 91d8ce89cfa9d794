"""Write a contact sheet of each explorer in a module, at every state that the tests draw.

python -m tests.look FOLDER perceptron [EXPLORER ...]
"""

import sys
import time
from pathlib import Path

from PIL import Image

from tests.sweep import flaws, members, states
from widgets.host.explorer import Explorer
from widgets.host.still import still
from widgets.plots.canvas import jpeg


def contact_sheet(explorer):
    session, tiles = explorer(), []
    for _, label in states(session):
        with session.canvas.frame(session.draw) as caption:
            found = flaws(session.canvas)
        tiles.append(still(label, session.canvas.image(), caption).reduce(2))
        session.set()
        began = time.process_time()
        session.render()
        jpeg(session.canvas.image())
        print(f"  {1000 * (time.process_time() - began):4.0f} ms  {label}", *found, sep="; ")
    width, height = tiles[0].width, max(tile.height for tile in tiles)
    page = Image.new("RGB", (2 * width, height * ((len(tiles) + 1) // 2)), "white")
    for i, tile in enumerate(tiles):
        page.paste(tile, (i % 2 * width, i // 2 * height))
    return page


def main(folder, module, *names):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, explorer in members(f"widgets.explorers.{module}", Explorer).items():
        if name in names or not names:
            print(path := Path(folder, f"{name}.png"))
            contact_sheet(explorer).save(path, compress_level=1)


if __name__ == "__main__":
    main(*sys.argv[1:])
