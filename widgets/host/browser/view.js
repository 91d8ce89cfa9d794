// One place where an explorer shows: its size, its notes, its progress bar and full screen.

import { Screen, memory } from "./frames.js";
import { listen } from "./pointing.js";

const SMALLEST = 0.8; // as in stacking.py

export class View {
  constructor(explorer, element, signal) {
    Object.assign(this, { explorer, element, signal });
    const { setup } = explorer;
    element.innerHTML = `<div class="workbook-bar"><span role="status"></span>
      <progress hidden></progress><button class="jupyter-button">Full screen</button></div>`;
    [this.note, this.progress, this.button] = element.firstChild.children;
    this.screen = new Screen(element, { size: explorer.latest.size, question: setup.question });
    this.screen.picture.memory = memory;
    this.button.hidden = !document.fullscreenEnabled;
    this.button.onclick = () =>
      document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen();
    if (setup.drags || setup.clicks) {
      const act = (...action) => explorer.act(...action);
      this.mark = listen(this.screen, setup, act, (words) => this.say(words));
    }

    const sized = new ResizeObserver(() => this.#fit());
    const seen = new IntersectionObserver((entries) => {
      this.visible = entries.at(-1).isIntersecting;
      this.#fit();
      explorer.plan();
    });
    sized.observe(element);
    seen.observe(element);
    document.addEventListener("visibilitychange", explorer.plan, { signal });
    signal.onabort = () => [sized, seen].forEach((observer) => observer.disconnect());
  }

  /** The element has no parent when it is rendered, so this waits until it has a size. */
  #fit() {
    const room = (this.room = this.element.clientWidth);
    if (!room) return;
    if (!this.root) this.#attach(this.element.closest(".workbook-explorer"));
    const narrow = room < SMALLEST * this.explorer.setup.frame.size[0];
    // Widths come in steps, so that a resize seldom needs new frames.
    if (this.visible) this.explorer.resize(narrow ? Math.max(240, room - (room % 40)) : 0);
  }

  #attach(root) {
    const { explorer, signal } = this;
    this.root = root;
    explorer.controls.listen(root, signal);
    for (const type of ["pointerover", "focusin"]) {
      const attend = ({ target }) => explorer.attend(explorer.controls.nameAt(target));
      root.addEventListener(type, attend, { signal });
    }
    root.onfullscreenchange = () => {
      const full = document.fullscreenElement === root;
      this.button.textContent = full ? "Leave full screen" : "Full screen";
      // No key may edit the notebook while it is hidden.
      root.toggleAttribute("data-lm-suppress-shortcuts", full);
    };
    explorer.check();
    explorer.update();
  }

  /** Say whether the picture is still waiting for its frame, and how it fits. */
  flag(busy) {
    this.screen.picture.ariaBusy = String(busy);
    const [width, height] = this.screen.frame?.size ?? [];
    const stacked = height > 1.4 * this.explorer.setup.frame.size[1];
    this.element.classList.toggle("workbook-stacked", stacked);
    this.element.classList.toggle("workbook-wide", (SMALLEST - 0.02) * width > this.room);
  }

  say(markup) {
    if (this.note.innerHTML !== markup) this.note.innerHTML = markup;
  }

  fill(fraction) {
    this.progress.hidden = fraction === undefined;
    this.progress.value = Math.max(fraction ?? 0, 0.02); // a sliver shows that the work has begun
  }
}
