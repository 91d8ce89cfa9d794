// Keep frames and show them. Nothing here needs a kernel or a widget.
//
// A state is {values, step, width}, where a step of −1 is the last. A frame is
// {state, last, size, caption, picture}, where `picture` is a Blob. A caption and its picture
// are always painted together.

export const MOST_BYTES = 48e6; // of compressed frames, over all the explorers of a page
export const MOST_DECODED = 20; // each takes about 4.5 MB

const kept = new Map(); // each frame's store, with the frame used longest ago first
const decoded = new Set();
let bytes = 0;

const sceneOf = ({ values, width }) => JSON.stringify([width, Object.entries(values).sort()]);
export const keyOf = (state) => sceneOf(state) + state.step;
export const stepIn = (step, last) => (step < 0 ? last : Math.min(step, last));
export const memory = () => ({ frames: kept.size, bytes, decoded: decoded.size });

function release(frame) {
  decoded.delete(frame);
  frame.bitmap?.close();
  frame.bitmap = frame.decoding = null;
}

/** Make a frame ready to paint at once. It may have been released again when this resolves. */
export function decode(frame) {
  decoded.delete(frame);
  decoded.add(frame);
  if (decoded.size > MOST_DECODED) release(decoded.values().next().value);
  const decoding = (frame.decoding ??= createImageBitmap(frame.picture).then((bitmap) => {
    if (frame.decoding === decoding) frame.bitmap = bitmap;
    else bitmap.close();
  }));
  return decoding;
}

/** The frames of one explorer. */
export class Frames {
  #scenes = new Map();

  add(frame) {
    const scene = sceneOf(frame.state);
    if (!this.#scenes.has(scene)) this.#scenes.set(scene, new Map());
    const steps = this.#scenes.get(scene);
    if (steps.has(frame.state.step)) return steps.get(frame.state.step);
    steps.set(frame.state.step, frame);
    kept.set(frame, this);
    bytes += frame.picture.size;
    for (const [oldest, store] of kept) {
      if (bytes <= MOST_BYTES) break;
      store.#drop(oldest);
    }
    return frame;
  }

  #drop(frame) {
    const scene = sceneOf(frame.state);
    this.#scenes.get(scene).delete(frame.state.step);
    if (!this.#scenes.get(scene).size) this.#scenes.delete(scene);
    kept.delete(frame);
    bytes -= frame.picture.size;
    release(frame);
  }

  /** Any frame with this state's values, whatever its step. */
  like(state) {
    return this.#scenes.get(sceneOf(state))?.values().next().value;
  }

  find(state) {
    const last = this.like(state)?.last;
    const frame = this.#scenes.get(sceneOf(state))?.get(stepIn(state.step, last));
    if (kept.delete(frame)) kept.set(frame, this);
    return frame;
  }

  clear() {
    for (const [frame, store] of kept) if (store === this) this.#drop(frame);
  }
}

/** A picture with its caption. Each painting sets `data-state` and fires "workbook-frame". */
export class Screen {
  #turn = -1;
  #queue = 0;
  frame = null;

  constructor(element, { size, question }) {
    element.insertAdjacentHTML(
      "beforeend",
      `<div class="workbook-window"><div class="workbook-picture" role="img"><canvas></canvas></div>
       </div><div class="workbook-caption" aria-live="polite"></div>`,
    );
    this.picture = element.querySelector(".workbook-picture");
    this.canvas = element.querySelector("canvas");
    this.caption = element.querySelector(".workbook-caption");
    this.picture.ariaLabel = question;
    this.#resize(size);
  }

  #resize([width, height]) {
    this.picture.style.setProperty("--width", width);
    this.picture.style.setProperty("--height", height);
  }

  /** Paint a frame, unless a later call has painted first. Resolves when that is settled. */
  async show(frame) {
    const turn = this.#queue++;
    if (frame !== this.frame) {
      while (!frame.bitmap && turn > this.#turn) await decode(frame);
      if (turn < this.#turn) return;
      this.#paint(frame);
    }
    this.#turn = turn;
  }

  /** Put words in place of the caption, and fade the picture, which no longer belongs to it. */
  fail(markup) {
    this.#turn = this.#queue++;
    this.frame = null;
    this.caption.innerHTML = `<div class="workbook-alert">${markup}</div>`;
    this.picture.classList.add("workbook-stale");
    delete this.picture.dataset.state;
  }

  #paint(frame) {
    const { canvas, picture } = this;
    const { width, height } = frame.bitmap;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      this.#resize(frame.size);
    }
    canvas.getContext("2d", { alpha: false }).drawImage(frame.bitmap, 0, 0);
    this.caption.innerHTML = frame.caption;
    this.frame = frame;
    picture.classList.remove("workbook-stale");
    picture.dataset.state = JSON.stringify(frame.state);
    picture.dispatchEvent(new CustomEvent("workbook-frame", { bubbles: true, detail: frame }));
  }
}
