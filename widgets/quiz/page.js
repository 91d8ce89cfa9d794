// Show the kernel's HTML, and report a press on any button in it.
function render({ model, el }) {
  el.classList.add("jp-RenderedHTMLCommon");
  Object.assign(el.style, { display: "block", maxWidth: "900px", paddingRight: 0 });

  function show() {
    const focused = el.contains(document.activeElement) && document.activeElement.dataset.key;
    el.innerHTML = model.get("html");
    for (const table of el.querySelectorAll("table")) table.style.marginLeft = 0;
    if (focused) el.querySelector(`[data-key="${focused}"]`)?.focus();
  }

  el.onclick = ({ target }) => {
    const key = target.closest("button[data-key]")?.dataset.key;
    if (key) model.send(key);
  };
  model.on("change:html", show);
  show();
}

export default { render };
