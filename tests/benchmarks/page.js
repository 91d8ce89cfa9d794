// The page's side of the benchmarks. Every rival is timed in the same way: from the input, to the
// start of the first screen refresh after its new picture is decoded and in the page.
() => {
  const LONGEST = 8000; // ms to wait for one picture
  const GRACE = 250; // ms after a sweep's last move, in which a picture still counts
  const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
  let watched, onRefresh, due;
  let refreshes = 0; // that showed a new picture

  function changed(element) {
    if (!watched?.contains(element)) return;
    due ??= requestAnimationFrame(() => {
      due = null;
      refreshes++;
      onRefresh?.(performance.now());
    });
  }
  // Ours paints a canvas, bqplot changes a path, and `interact` and version 0.2.0 load an image.
  document.addEventListener("workbook-frame", ({ target }) => changed(target));
  const paths = new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) {
      if (target.matches(".curve path") && target.getAttribute("d") !== oldValue) changed(target);
    }
  });
  function loaded({ target }) {
    if (target.tagName !== "IMG") return;
    // `img.decode()` would add a wait for a screen refresh.
    createImageBitmap(target).then((bitmap) => (bitmap.close(), changed(target)), () => {});
  }
  document.addEventListener("load", loaded, true);

  function watch(element) {
    watched = element.closest(".jp-OutputArea");
    paths.disconnect();
    paths.observe(watched, { subtree: true, attributeFilter: ["d"], attributeOldValue: true });
  }

  const key = (handle, key) =>
    handle.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));

  function timed(input) {
    const start = performance.now();
    return new Promise((done, fail) => {
      onRefresh = (now) => done(now - start);
      setTimeout(() => fail(new Error("no picture came")), LONGEST);
      input();
    });
  }

  const rest = (ms) => sleep(ms + 17 * Math.random()); // ends anywhere between two refreshes

  /** The key towards a slider's further end, and how many stops lie that way. */
  function wayOf(handle) {
    const [min, now, max] = ["min", "now", "max"].map((n) => +handle.getAttribute(`aria-value${n}`));
    return max - now >= now - min ? ["ArrowRight", max - now] : ["ArrowLeft", now - min];
  }

  /** Single steps, each after a rest. Then a sweep at 30 stops a second, of at most 15 stops. */
  window.stepAndSweep = async (handle, steps, pause) => {
    watch(handle);
    handle.focus({ preventScroll: true });
    const [arrow, room] = wayOf(handle);
    const times = [];
    while (times.length < Math.min(steps, room)) {
      await rest(pause);
      times.push(await timed(() => key(handle, arrow)));
    }
    const stops = Math.min(15, room - times.length);
    const [before, start] = [refreshes, performance.now()];
    for (let i = 1; i <= stops; i++) {
      await sleep(start + (i * 1000) / 30 - performance.now());
      key(handle, arrow);
    }
    for (const end = performance.now() + GRACE; performance.now() < end; await sleep(10)) {
      if (refreshes - before >= stops) break;
    }
    return { times, stops, shown: Math.min(stops, refreshes - before) };
  };

  /** Jumps of five stops, each soon after another slider has made every frame new. */
  window.jumps = async (handle, other, count) => {
    watch(handle);
    const [arrow] = wayOf(other);
    const times = [];
    await timed(() => key(handle, "Home"));
    for (let i = 0; i < count; i++) {
      await timed(() => key(other, arrow));
      await rest(150);
      times.push(await timed(() => key(handle, "PageUp")));
    }
    return times;
  };

  /** Makes `window.move` the time that the next real move of the mouse takes. */
  window.timeNextMove = (picture) => {
    watch(picture);
    window.move = new Promise((done) => {
      addEventListener("pointermove", () => done(timed(() => {})), { once: true, capture: true });
    });
  };
  window.refreshes = () => refreshes;
}
