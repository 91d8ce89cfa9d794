// The widget: one explorer's state, which the browser owns.
//
// The kernel only draws the states that it is sent. So however late a message is, it cannot
// put a control and the picture out of step.

import { arrived, explorers, interrupted, plan } from "./ahead.js";
import { Controls } from "./controls.js";
import { Frames, keyOf, stepIn } from "./frames.js";
import { Link } from "./link.js";
import { View } from "./view.js";

class Explorer {
  frames = new Frames();
  views = new Set();
  plan = plan;
  refused = new Set(); // states that the kernel will not draw ahead
  attention = null; // the control under the pointer or in focus
  attended = 0;
  moved = { at: -Infinity, way: 0 };
  moves = 0; // counts the reader's moves
  #movedAt = {}; // the count when each control was last moved
  #failure = null;
  #awaiting = false; // the state's frame has not come yet
  #shownFor = 0; // the count when the frame on the screen was the right one

  constructor(model) {
    this.setup = model.get("setup");
    this.state = this.setup.start;
    this.latest = { ...this.setup.frame, picture: new Blob([model.get("opening")]) };
    this.frames.add(this.latest);
    this.names = ["step", ...this.setup.controls.map(({ name }) => name)];
    this.controls = new Controls(this, model.widget_manager);
    this.ready = this.#connect(model.widget_manager);
  }

  async #connect(manager) {
    const { channel, controls, stepper } = this.setup;
    const box = await manager.get_model(channel);
    this.link = new Link(box, this);
    await Promise.all(controls.map((wiring) => wiring.model && this.controls.wire(wiring)));
    if (stepper) await this.controls.wireStepper(stepper);
    const { kernel } = manager;
    const check = () => {
      const was = this.gone;
      this.gone = !box.comm_live || Boolean(kernel?.isDisposed) || kernel?.status === "dead";
      if (this.gone) this.controls.pause();
      for (const { root, element } of this.views) {
        // Drills and predictions lose the same kernel, and have no script of their own.
        const notebook = this.gone && !was && element.closest(".jp-Notebook");
        const parts = notebook ? notebook.querySelectorAll(".workbook-live") : [root];
        for (const part of parts) part?.classList.toggle("workbook-gone", this.gone);
      }
    };
    const signals = kernel ? [kernel.disposed, kernel.statusChanged] : [];
    signals.forEach((signal) => signal.connect(check));
    box.on("comm_live_update", check);
    this.check = check;
    this.disconnect = () => signals.forEach((signal) => signal.disconnect(check));
    explorers.add(this);
  }

  close() {
    explorers.delete(this);
    this.disconnect?.();
    this.controls.pause();
    this.frames.clear();
  }

  get visible() {
    return [...this.views].some((view) => view.visible);
  }
  get busy() {
    return this.link.busy || this.held;
  }
  get last() {
    return (this.frames.like(this.state) ?? this.latest).last;
  }
  get step() {
    return stepIn(this.state.step, this.last);
  }
  get #error() {
    return this.#failure?.key === keyOf(this.state) && this.#failure.error;
  }
  get lacksFrame() {
    return !this.gone && !this.#error && !this.frames.find(this.state);
  }
  get settled() {
    const frame = this.frames.find(this.state);
    return [...this.views].every((view) => this.#error || (frame && view.screen.frame === frame));
  }

  kindOf(name) {
    const kind = this.setup.controls.find((control) => control.name === name)?.kind;
    return kind === "seed" || name.startsWith("preset-") ? "button" : kind;
  }

  /** The state after one control has moved. Points that follow it go back to their start. */
  #with(name, text) {
    const values = { ...this.state.values, [name]: text };
    for (const [follower, leaders] of Object.entries(this.setup.pointed)) {
      if (leaders.includes(name)) values[follower] = "";
    }
    return { ...this.state, values };
  }

  #pressed(name) {
    const { values, width } = this.state;
    if (!name.startsWith("preset-")) return this.#with(name, `${Number(values[name]) + 1}`);
    return { ...this.setup.presets[name.slice("preset-".length)], width };
  }

  /** The states that one control leads to, nearest first. Those `way` ahead count as nearer. */
  around(name, most, way = 0) {
    const nearest = (count, here, stateAt) => {
      const distance = (i) => Math.abs(i - here) * ((i - here) * way < 0 ? 8 : 1);
      const from = Math.max(0, here - most);
      const length = Math.min(count, here + most + 1) - from;
      const places = Array.from({ length }, (_, i) => from + i);
      places.sort((a, b) => distance(a) - distance(b) || b - a);
      return places.slice(1, most + 1).map(stateAt);
    };
    if (name === "step") {
      const states = nearest(this.last + 1, this.step, (step) => ({ ...this.state, step }));
      if (this.step === this.last && this.last > 1) states.splice(1, 0, { ...this.state, step: 0 });
      return states;
    }
    if (!name) return [];
    if (this.kindOf(name) === "button") return [this.#pressed(name)];
    const { stops } = this.setup.controls.find((control) => control.name === name);
    const here = Math.max(0, stops.indexOf(this.state.values[name]));
    return nearest(stops.length, here, (i) => this.#with(name, stops[i]));
  }

  attend(name) {
    this.attention = name ?? this.attention;
    this.attended = performance.now();
    plan();
  }

  move(name, text) {
    const way = Math.sign(Number(text) - Number(this.state.values[name]));
    this.#go(this.#with(name, text), name, this.kindOf(name) === "slider" ? way : 0);
  }

  /** A reader on the last step stays on the last step when other controls move. */
  stepTo(step) {
    const wanted = step >= this.last && this.last > 0 ? -1 : Math.max(0, step);
    this.#go({ ...this.state, step: wanted }, "step", Math.sign(step - this.step));
  }

  press(name) {
    if (name.startsWith("preset-")) this.controls.pause();
    this.#go(this.#pressed(name), name, 0);
  }

  #go(state, name, way) {
    this.moves++;
    this.#movedAt[name.startsWith("preset-") ? "preset-" : name] = this.moves;
    [this.state, this.#failure] = [state, null];
    this.moved = { at: performance.now(), way };
    this.attend(name);
    for (const view of this.views) view.say("");
    this.update();
  }

  /** Whether the reader has set this control since making the request. */
  #overtaken(name, request) {
    const causes = [name, "preset-", ...(this.setup.pointed[name] ?? [])];
    return causes.some((cause) => this.#movedAt[cause] > request.moves);
  }

  resize(width) {
    if (width === this.state.width || this.gone) return;
    this.state = { ...this.state, width };
    this.moves++;
    this.update();
  }

  act(...action) {
    if (this.gone) return;
    if (this.frames.find(this.state)) this.#failure = null; // it was an action that failed
    if (action[0] === "press" || action[0] === "release") this.held = action[0] === "press";
    this.link.request({ action });
    this.update();
  }

  /** Take a message from the kernel. `request` is what it answers, if anything. */
  hear(message, request) {
    const frame = message.frame && this.frames.add(message.frame);
    if (message.stepper) this.controls.wireStepper(message.stepper).then(() => this.update());
    if (message.refused) this.refused.add(keyOf(message.refused));
    if (request || "progress" in message) for (const view of this.views) view.fill(message.progress);
    if (request) this.#take(message, request, frame);
    else if (frame) arrived();
    if (request || this.#awaiting) this.update();
    else plan();
  }

  #take({ changes, error, failed, mark, note, typed }, request, frame) {
    interrupted();
    this.refused.clear(); // the simulation that they needed may have been run now
    if (error) this.#failure = { key: keyOf(failed), error };
    if (changes) {
      // A drag overlaps its moves, so even "no change" is news: the point is back where it was.
      const values = { ...this.state.values };
      for (const name in this.setup.pointed) {
        if (this.#overtaken(name, request)) continue;
        values[name] = changes[name] ?? request.state.values[name];
      }
      this.state = { ...this.state, values };
      for (const view of this.views) view.mark(mark);
    }
    if (typed && !this.#overtaken(typed[0], request)) {
      const [name, text, shown] = typed;
      this.controls.remember(name, text, shown);
      if (name === "step") this.stepTo(Number(text) - this.latest.steps.first);
      else this.move(name, text);
      this.#movedAt[name] = request.moves;
    }
    if (note) for (const view of this.views) view.say(note);
    // While the reader outruns the kernel, a late frame is nearer the truth than an older one.
    if (frame && request.moves > this.#shownFor && this.lacksFrame) this.#show(frame, request.moves);
  }

  #show(frame, moves) {
    [this.latest, this.#shownFor] = [frame, moves];
    for (const view of this.views) view.screen.show(frame).then(() => this.#flag());
  }

  #flag() {
    const busy = !this.settled || this.link.busy;
    for (const view of this.views) view.flag(busy);
  }

  update() {
    const frame = this.frames.find(this.state);
    this.#awaiting = !frame;
    if (this.#error) for (const view of this.views) view.screen.fail(this.#error);
    else if (frame) this.#show(frame, this.moves);
    this.link.pump();
    const roots = [...this.views].map((view) => view.root).filter(Boolean);
    this.controls.show(this.state, this.frames.like(this.state), this.step, roots);
    this.#flag();
    plan();
  }
}

/** Start one explorer, and give the functions that show it and close it. */
export function start(model) {
  const explorer = new Explorer(model);
  return {
    close: () => explorer.close(),
    async render(element) {
      await explorer.ready;
      const removal = new AbortController();
      const view = new View(explorer, element, removal.signal);
      explorer.views.add(view);
      explorer.update();
      return () => {
        removal.abort();
        explorer.views.delete(view);
        if (!explorer.views.size) explorer.controls.pause();
      };
    },
  };
}
