
// Show the frame that belongs to the inputs' positions. `Screen` comes from frames.js.
function wake(figure) {
  const setup = JSON.parse(figure.querySelector("script").text);
  const { size, question, scenes, presets, folder, step } = setup;
  const screen = new Screen(figure.querySelector(".screen"), { size, question });
  const controls = [...figure.querySelectorAll("[data-control]")];
  const stepper = figure.querySelector("[data-step]");
  let wanted = step; // the step that the reader chose; Infinity is the last
  let turn = 0;
  let preset = null; // it has frames of its own, which show until a control is moved

  const frames = () => preset?.frames ?? scenes[controls.map((control) => control.value).join(" ")];

  function loaded(frame) {
    frame.loading ??= new Promise((resolve, reject) => {
      const picture = Object.assign(new Image(), { src: folder + frame.file });
      picture.onload = () => resolve(Object.assign(frame, { picture, size, state: frame.file }));
      picture.onerror = () => reject((frame.loading = null));
    });
    return frame.loading;
  }

  function label(input, words) {
    input.nextElementSibling.value = input.ariaValueText = words;
  }

  async function show() {
    const all = frames();
    const at = Math.max(0, all.findLastIndex((frame) => frame.step <= wanted));
    controls.forEach((control, i) => {
      const { shown } = control.dataset;
      if (shown) label(control, preset?.settings[i][1] ?? JSON.parse(shown)[control.value]);
    });
    if (stepper) {
      Object.assign(stepper, { max: all.length - 1, value: at });
      label(stepper, all[at].step);
    }
    const mine = ++turn;
    screen.picture.ariaBusy = "true";
    try {
      const frame = await loaded(all[at]);
      if (mine !== turn) return;
      await screen.show(frame);
      screen.picture.ariaBusy = String(mine !== turn);
      if (mine > 1 && all[at + 1]) loaded(all[at + 1]).catch(() => {});
    } catch {
      if (mine === turn) screen.fail("This picture could not be loaded. Move a control to try again.");
    }
  }

  function stepTo(at) {
    const all = frames();
    wanted = at >= all.length - 1 ? Infinity : all[Math.max(0, at)].step;
  }

  figure.oninput = ({ target }) => {
    if (target === stepper) stepTo(stepper.valueAsNumber);
    else preset = null;
    show();
  };
  figure.onclick = ({ target }) => {
    const button = target.closest("button");
    const { by, of, preset: chosen } = button?.dataset ?? {};
    if (by) stepTo(stepper.valueAsNumber + Number(by));
    if (of) [button.value, preset] = [(Number(button.value) + 1) % of, null];
    if (chosen) {
      preset = presets[chosen];
      controls.forEach((control, i) => (control.value = preset.settings[i][0]));
      wanted = preset.step;
    }
    if (button) show();
  };
  if (frames().length > 1 && frames().at(-1).step === step) wanted = Infinity;
  figure.classList.add("awake");
  show();
}

// A prediction's figure stays hidden until the reader has opened a choice, or skipped.
function cover(figure) {
  const skip = Object.assign(document.createElement("button"), { textContent: "Skip the question" });
  const uncover = () => {
    figure.classList.remove("covered");
    skip.remove();
  };
  figure.classList.add("covered");
  figure.before(skip);
  skip.onclick = uncover;
  figure.closest(".cell").addEventListener("toggle", uncover, true);
}

document.querySelectorAll("figure.workbook-explorer").forEach(wake);
document.querySelectorAll("figure[data-covered]").forEach(cover);

// A handout includes the folded parts of the text, but no hints or answers.
let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll(".text_cell details:not([open])")];
  for (const details of unfolded) details.open = true;
});
addEventListener("afterprint", () => unfolded.forEach((details) => (details.open = false)));
