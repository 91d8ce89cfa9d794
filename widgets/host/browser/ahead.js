// Choose which frames the kernel draws while it is idle. One planner serves the whole page.

import { MOST_BYTES, decode, keyOf } from "./frames.js";

const WARM = 14; // frames kept decoded, so that they paint at once
const FARTHEST = 100; // stops of one control
const BUDGET = 200; // ms of drawing and sending that may be asked for at once
const MOVING = 400; // ms after a move, during which only that control matters

export const explorers = new Set();
let asked = null; // {explorer, keys}: what the kernel is working through
let pace = 50; // ms from one frame's arrival to the next
let since = 0;
let timer = null;

const inView = () => [...explorers].filter((explorer) => explorer.visible && !explorer.gone);

/** The states that the reader may want next, likeliest first, each with its explorer. */
function candidates() {
  const visible = inView().sort((a, b) => b.attended - a.attended);
  const all = [];
  const add = (explorer, states) => all.push(...states.map((state) => ({ explorer, state })));
  const [first] = visible;
  if (!first || document.hidden) return all;
  const way = performance.now() - first.moved.at < MOVING ? first.moved.way : 0;
  const along = first.around(first.attention, FARTHEST, way);
  add(first, way ? along : along.slice(0, 4));
  for (const explorer of visible) {
    for (const name of explorer.names) add(explorer, explorer.around(name, 2));
    if (explorer === first) add(first, along.slice(0, 24));
  }
  add(first, along);
  return all;
}

function run() {
  timer = null;
  if (inView().some((explorer) => explorer.busy)) return interrupted();
  const ready = new Set();
  const missing = new Map();
  let explorer;
  let bytes = 0;
  for (const next of candidates()) {
    if (bytes > MOST_BYTES / 2) break; // more would push out frames that are also wanted
    const frame = next.explorer.frames.find(next.state);
    const key = keyOf(next.state);
    if (frame && !ready.has(frame)) bytes += frame.picture.size;
    if (frame) ready.add(frame);
    else if (!next.explorer.refused.has(key) && (explorer ??= next.explorer) === next.explorer) {
      missing.set(key, next.state);
    }
  }
  [...ready].slice(0, WARM).forEach(decode);
  if (!explorer) return interrupted();

  const size = Math.max(1, Math.min(8, Math.round(BUDGET / pace)));
  const keys = [...missing.keys()].slice(0, size);
  const coming = keys.filter((key) => asked?.explorer === explorer && asked.keys.includes(key));
  if (coming[0] === keys[0] && coming.length > keys.length / 2) return;
  if (!asked) since = performance.now();
  asked = { explorer, keys };
  explorer.link.wish(keys.map((key) => missing.get(key)));
}

/** Plan again soon, after the screen has shown what is due. */
export function plan() {
  timer ??= setTimeout(run, 8);
}

/** A frame that was drawn ahead has come. A slow link is asked for fewer at once. */
export function arrived() {
  const now = performance.now();
  pace = 0.7 * pace + 0.3 * Math.min(now - since, 2 * BUDGET);
  since = now;
}

/** The kernel has no list now: it has finished, or a real request has made it drop the list. */
export function interrupted() {
  asked = null;
}
