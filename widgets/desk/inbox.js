// A paste box and an upload button. Both send their bytes in pieces, because the Jupyter server
// drops the connection on any one message over 10 MB.
const PIECE = 1_000_000; // bytes
const PAUSE = 250; // milliseconds without a key before the pasted text is sent

function render({ model, el }) {
  el.innerHTML = `
    <textarea rows="4" aria-label="Paste a table" spellcheck="false" style="width: 100%"
      placeholder="Paste a table here, from a spreadsheet or from your notes."></textarea>
    <button class="jupyter-button">Upload a file</button>
    <span role="status"></span>
    <input type="file" hidden>`;
  const [box, button, status, chooser] = el.children;
  box.parentElement.classList.add("widget-textarea");
  Object.assign(el.style, { display: "block", width: "auto" });

  function fits(size) {
    const most = model.get("most_bytes");
    status.textContent =
      size > most ? `✗ That is over the limit of ${most / 1e6} MB. Use fewer rows or columns.` : "";
    return size <= most;
  }

  function send(name, bytes) {
    for (let start = 0; start === 0 || start < bytes.length; start += PIECE) {
      const piece = bytes.slice(start, start + PIECE);
      model.send({ name, start, size: bytes.length }, undefined, [piece.buffer]);
    }
    if (bytes.length > PIECE) status.textContent = "Reading the table…";
  }

  let timer = null;
  function sendText() {
    if (timer === null) return;
    clearTimeout(timer);
    timer = null;
    const bytes = new TextEncoder().encode(box.value);
    if (fits(bytes.length)) send(null, bytes);
  }

  box.value = model.get("text");
  box.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(sendText, PAUSE);
  };
  box.onblur = sendText;
  button.onclick = () => chooser.click();
  chooser.onchange = async () => {
    const [file] = chooser.files;
    try {
      if (file && fits(file.size)) send(file.name, new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      status.textContent = `✗ ${file.name} could not be sent: ${error.message}`;
    }
    chooser.value = ""; // so that the same file can be sent again
  };
  model.on("msg:custom", () => {
    if (!status.textContent.startsWith("✗")) status.textContent = "";
  });
  model.on("change:text", () => {
    if (document.activeElement !== box) box.value = model.get("text");
  });
}

export default { render };
