// Tie the ipywidgets controls to an explorer's state, in both directions.

const TRAIT = { slider: "index", choice: "index", toggle: "value" };

/** Setting a model while it reports a change, even to the same value, stops its view's update. */
function put(model, trait, value) {
  if (model.get(trait) !== value) model.set(trait, value);
}

export class Controls {
  #showing = false; // the widgets are being moved by us, not by the reader
  #inputs = [];
  #stepper = null;
  #typed = new Map(); // the read-out of each value that lies between two stops
  #edited = null; // a read-out with typing that is not yet applied
  #timer = null;

  constructor(explorer, manager) {
    Object.assign(this, { explorer, manager });
  }

  async wire(wiring) {
    const model = await this.manager.get_model(wiring.model);
    const trait = TRAIT[wiring.kind];
    this.#inputs.push({ ...wiring, model, trait });
    model.on(`change:${trait}`, () => {
      if (!this.#showing) this.explorer.move(wiring.name, wiring.stops[Number(model.get(trait))]);
    });
  }

  async wireStepper(wiring) {
    const models = [wiring.slider, wiring.play, wiring.label].map((id) => this.manager.get_model(id));
    const [slider, play, label] = await Promise.all(models);
    this.#stepper = { slider, play, label };
    slider.on("change:value", () => {
      if (!this.#showing) this.explorer.stepTo(slider.get("value") - slider.get("min"));
    });
  }

  /** The name of the control that holds this element: "step", "preset-2", or the author's. */
  nameAt(element) {
    const holder = element?.closest?.("[class*=workbook-for-], [class*=workbook-preset-]");
    return holder?.className.match(/workbook-(?:for-(\S+)|(preset-\d+))/).slice(1).join("");
  }

  /** Act on the buttons and the read-outs inside `root`. */
  listen(root, signal) {
    const { explorer } = this;
    const on = (type, handler) => root.addEventListener(type, handler, { capture: true, signal });
    on("click", ({ target }) => {
      const button = target.closest("button")?.classList;
      const name = this.nameAt(target);
      if (!button || !name) return;
      if (button.contains("workbook-play")) this.#timer ? this.pause() : this.#play();
      else if (button.contains("workbook-next")) explorer.stepTo(explorer.step + 1);
      else if (button.contains("workbook-back")) explorer.stepTo(explorer.step - 1);
      else if (explorer.kindOf(name) === "button") explorer.press(name);
    });

    const apply = (event) => {
      if (!event.target.matches(".widget-readout")) return;
      event.stopPropagation(); // the widget's own handler would clip the number
      if (event.type === "keydown") event.preventDefault();
      if (this.#edited !== event.target) return;
      this.#edited = null;
      explorer.link.request({ typed: [this.nameAt(event.target), event.target.textContent] });
    };
    on("input", ({ target }) => (this.#edited = target));
    on("focusin", ({ target }) => {
      if (target.matches(".widget-readout")) getSelection().selectAllChildren(target);
    });
    on("keydown", (event) => event.key === "Enter" && apply(event));
    on("focusout", apply);
  }

  remember(name, text, shown) {
    this.#typed.set(name, { text, shown });
  }

  /** Put every widget where the state says. `frame` has the state's values, if any is known. */
  show({ values }, frame, step, roots) {
    const readouts = [];
    this.#showing = true;
    for (const { name, kind, stops, model, trait, label } of this.#inputs) {
      let index = stops.indexOf(values[name]);
      const between = index < 0;
      if (between) index = stops.findLastIndex((stop) => Number(stop) < Number(values[name]));
      put(model, trait, kind === "toggle" ? index === 1 : index);
      if (kind !== "slider") continue;
      const shown = between ? this.#typed.get(name).shown : model.get("_options_labels")[index];
      readouts.push([name, label, shown, model.get("_options_labels")]);
    }
    if (this.#stepper && frame?.steps) {
      const { slider, label } = this.#stepper;
      const { first, unit } = frame.steps;
      // One change at a time: given a new range and value together, the slider restores the old.
      put(slider, "max", Math.max(slider.get("max"), first + frame.last));
      put(slider, "min", Math.min(slider.get("min"), first));
      put(slider, "value", first + step);
      put(slider, "min", first);
      put(slider, "max", first + frame.last);
      put(label, "value", unit);
      readouts.push(["step", "step", String(first + step), []]);
    }
    this.#showing = false;

    for (const root of roots) {
      if (frame) root.classList.toggle("workbook-stepless", !frame.steps);
      for (const [name, label, shown, all] of readouts) {
        const box = root.querySelector(`.workbook-for-${CSS.escape(name)}`);
        const readout = box?.querySelector(".widget-readout");
        if (!readout || readout === this.#edited) continue;
        // Room for the longest number, so that the other controls stay put while this one moves.
        readout.style.minWidth ||= `${Math.max(6, ...all.map((text) => text.length))}ch`;
        if (readout.textContent !== shown) readout.textContent = shown;
        Object.assign(box.querySelector("[role=slider]"), { ariaLabel: label, ariaValueText: shown });
      }
    }
  }

  /** Each step stays for the same time, counted from when it is on the screen. */
  #play() {
    const { explorer } = this;
    let shown = false;
    const tick = () => {
      const ready = explorer.settled;
      if (ready && explorer.step >= explorer.last) return this.pause();
      if (ready && shown) explorer.stepTo(explorer.step + 1);
      shown = explorer.settled;
      const interval = Math.max(100, Math.min(700, 15000 / (explorer.last + 1)));
      this.#timer = setTimeout(tick, shown ? interval : 10);
    };
    if (explorer.step >= explorer.last) explorer.stepTo(0);
    else explorer.stepTo(explorer.step + 1);
    this.#stepper.play.set("description", "Pause");
    tick();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#stepper?.play.set("description", "Play");
  }
}
