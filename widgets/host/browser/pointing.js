// Report what the mouse, a finger or the keyboard does on the picture.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function keysHelp({ drags, clicks }) {
  if (!drags) return "The arrow keys move the mark. Enter clicks what is marked.";
  const help = "The arrow keys move the marked point. Space marks the next point.";
  return clicks ? `${help} Enter clicks it.` : help;
}

/** `act(name, ...numbers)` does one of `Pointer`'s actions. Returns a function to move the mark. */
export function listen(screen, setup, act, say) {
  const { picture, canvas } = screen;
  const mark = picture.appendChild(document.createElement("div"));
  mark.className = "workbook-mark";
  mark.hidden = true;
  picture.classList.add("workbook-pointable");
  picture.tabIndex = 0;
  picture.role = "application";
  picture.ariaDescription = keysHelp(setup);
  picture.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take the arrow keys
  const on = (type, handler) => picture.addEventListener(type, handler, { passive: false });

  const fractions = ({ clientX, clientY }) => {
    const box = canvas.getBoundingClientRect();
    return [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
  };
  const report = (name, event) => {
    const [x, y] = fractions(event);
    act(name, x * canvas.width, y * canvas.height);
  };
  const gripped = (event) => {
    const [x, y] = fractions(event);
    const inside = ([left, top, w, h]) => x >= left && x <= left + w && y >= top && y <= top + h;
    return screen.frame?.grips.some(inside);
  };

  let held = null; // the latest event of the pointer that is dragging
  let tapping = false;
  on("touchstart", (event) => gripped(event.touches[0]) && event.preventDefault());
  on("mousedown", (event) => event.preventDefault());
  on("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    // A finger that lands on no point may be about to scroll, so its click waits until it lifts.
    tapping = event.pointerType !== "mouse" && !gripped(event);
    if (tapping) return;
    if (gripped(event)) {
      held = event;
      picture.setPointerCapture(event.pointerId);
    }
    report("press", event);
    if (!held) report("release", event);
  });
  on("pointermove", (event) => {
    if (held && event.isPrimary) report("move", (held = event));
    else picture.classList.toggle("workbook-gripped", Boolean(gripped(event)));
  });
  for (const type of ["pointerup", "pointercancel"]) {
    on(type, (event) => {
      if (!event.isPrimary) return;
      const last = type === "pointerup" ? event : held;
      if (tapping && last) report("press", last);
      if ((tapping || held) && last) report("release", last);
      [held, tapping] = [null, false];
    });
  }

  on("focus", () => {
    if (!picture.matches(":focus-visible")) return;
    say(keysHelp(setup));
    act("skip", 0);
  });
  on("blur", () => say(""));
  on("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) act("arrow", ...ARROWS[event.key]);
    else if (event.key === " " && setup.drags) act("skip", event.shiftKey ? -1 : 1);
    else if (event.key === " " || event.key === "Enter") act("enter");
    else return;
    event.preventDefault();
    event.stopPropagation();
  });

  return (outline) => {
    mark.hidden = !outline;
    if (!outline) return;
    const [left, top, width, height] = outline.map((fraction) => `${100 * fraction}%`);
    Object.assign(mark.style, { left, top, width, height });
    if (picture.matches(":focus")) mark.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
}
