// The page's side of the slider benchmark: send one input, and time it to the next painted picture.
() => {
  const kernel = () => window.jupyterapp.shell.currentWidget.sessionContext.session.kernel;
  const sleep = ms => new Promise(done => setTimeout(done, ms));
  let onPicture = () => {}, lastPicture = 0;
  const arrived = () => { lastPicture = performance.now(); onPicture(); };

  document.addEventListener("load", event => {
    if (event.target.tagName !== "IMG") return;
    // Count the decoding. `img.decode()` would too, but it adds a wait for a screen refresh.
    createImageBitmap(event.target).then(bitmap => { bitmap.close(); arrived(); }, () => {});
  }, true);
  const drawImage = CanvasRenderingContext2D.prototype.drawImage;  // how ipympl shows a frame
  CanvasRenderingContext2D.prototype.drawImage = function (...args) {
    drawImage.apply(this, args);
    arrived();
  };

  // Wait until the kernel has been idle, and no picture has come, for this long.
  async function quiet(ms, wanted = () => true) {
    for (let since = performance.now(); performance.now() - since < ms; await sleep(10)) {
      if (!wanted()) return;
      if (kernel().status !== "idle") since = performance.now();
      since = Math.max(since, lastPicture);
    }
  }

  function mouse(cell, type, x, y) {
    const image = cell.querySelector("img"), box = image.getBoundingClientRect();
    const scale = box.width / image.naturalWidth;
    const at = {clientX: box.left + x * scale, clientY: box.top + y * scale};
    image.dispatchEvent(new MouseEvent(type, {...at, bubbles: true, buttons: 1}));
  }

  function send(cell, control, [kind, ...args]) {
    const box = cell.querySelector(`.control-${control}`);
    if (kind === "key") {
      const press = new KeyboardEvent("keydown", {key: args[0], bubbles: true, cancelable: true});
      box.querySelector(".noUi-handle").dispatchEvent(press);
    } else if (kind === "preset") {
      cell.querySelectorAll(".workbook-presets button")[args[0]].click();
    } else if (kind !== "next") {
      mouse(cell, {grab: "mousedown", drop: "mouseup"}[kind] ?? kind, ...args);
    } else if (box.querySelector("select")) {
      const menu = box.querySelector("select");
      menu.selectedIndex = (menu.selectedIndex + 1) % menu.length;
      menu.dispatchEvent(new Event("change", {bubbles: true}));
    } else {
      const active = box.querySelector(".mod-active");
      (active?.nextElementSibling ?? box.querySelector("button, input") ?? box).click();
    }
  }

  // Milliseconds for each input that brought a new picture.
  window.timeMoves = async (cell, control, moves) => {
    const times = [];
    for (const move of moves) {
      await quiet(control === "rival" ? 100 : 60);
      await sleep(17 * Math.random());  // fall anywhere between two screen refreshes
      const painted = new Promise(done => {
        onPicture = () => requestAnimationFrame(() => done(performance.now()));
      });
      const start = performance.now();
      send(cell, control, move);
      let waiting = true;
      const nothing = quiet(control === "rival" ? 3000 : 400, () => waiting);
      const end = await Promise.race([painted, nothing]);
      waiting = false;
      if (end) times.push(end - start);
    }
    return times;
  };

  window.inKernel = async code => {
    let printed = "";
    const request = kernel().requestExecute({code, store_history: false});
    request.onIOPub = ({content}) => { printed += content.name === "stdout" ? content.text : ""; };
    const reply = (await request.done).content;
    if (reply.status !== "ok") throw new Error(`${reply.ename}: ${reply.evalue}`);
    await quiet(60);
    return printed ? JSON.parse(printed) : null;
  };
}
