// The browser's half of a Sheet (sheet.py): it patches HTML in, and reports what is clicked.

const CONTROLS = "button:not(:disabled), select, input, textarea, summary";
const LARGEST_UPLOAD = 8e6; // Jupyter drops the connection at a message of 10 MiB

// Make `old` look like `fresh`, keeping the nodes that can be kept, and with them the focus.
function patch(old, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, index) => {
    const there = old.childNodes[index];
    if (!there) old.append(node);
    else if (there.nodeName !== node.nodeName || there.dataset?.key !== node.dataset?.key)
      there.replaceWith(node);
    else if (node.nodeType === Node.ELEMENT_NODE) patchElement(there, node);
    else if (there.data !== node.data) there.data = node.data;
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}

function patchElement(old, fresh) {
  // Art is most of the nodes, and a move leaves most of it as it was.
  if (old instanceof SVGElement && old.isEqualNode(fresh)) return;
  const { value, checked } = fresh;
  for (const { name } of [...old.attributes])
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  patch(old, fresh);
  // A control with a handler shows what Python says. A form's fields keep what was typed.
  if (!old.matches("select[data-act], input[data-act]:not([type=file], :active)")) return;
  if (old.type === "checkbox") old.checked = checked;
  else if (old.value !== value && !(old.type === "text" && old.matches(":focus"))) old.value = value;
}

// When the focused control goes, the focus waits on its sheet until there are choices again.
function keepFocus(el, hadFocus) {
  const lost = !el.contains(document.activeElement) || document.activeElement.disabled;
  if (hadFocus && lost) el.focus({ preventScroll: true });
  const waiting = document.activeElement;
  const table = el.closest(".tabletop");
  if (!waiting?.matches(".tabletop-sheet") || !table?.contains(waiting)) return;
  const places = [...table.querySelectorAll(".tabletop-choices")];
  places.sort((a, b) => waiting.contains(b) - waiting.contains(a)); // the nearest first
  const controls = places.flatMap((place) => [...place.querySelectorAll(CONTROLS)]);
  controls.find((control) => control.offsetParent)?.focus({ preventScroll: true });
}

function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// Copying needs no kernel. Where the clipboard is closed to scripts, Ctrl+C is left to do.
async function copy(button, source) {
  getSelection().selectAllChildren(source);
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.dataset.done = "Copied";
  } catch {
    button.dataset.done = "Press Ctrl+C";
  }
}

function render({ model, el }) {
  let edition, firstClick, clickedHere;
  el.tabIndex = -1;

  function draw() {
    const fresh = document.createElement("template");
    fresh.innerHTML = model.get("html");
    const hadFocus = el.contains(document.activeElement);
    patch(el, fresh.content);
    edition = model.get("edition");
    keepFocus(el, hadFocus);
  }

  function send(control, fields = {}, buffers = []) {
    clickedHere = true;
    model.send({ act: control.dataset.act, edition, ...fields }, undefined, buffers);
  }

  el.addEventListener("click", (event) => {
    const copier = event.target.closest("[data-copy]");
    if (copier) return copy(copier, el.querySelector(copier.dataset.copy));
    const control = event.target.closest("[data-act]");
    if (!control || control.matches("form, select, input, textarea")) return;
    // The second half of a double click is not meant for what the first half brought up.
    if (event.detail <= 1) firstClick = edition;
    if (firstClick === edition) send(control);
  });
  el.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
    // Or JupyterLab would take the arrow keys, and cut the table's cell at a stray X.
    const forJupyter = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
    if (!forJupyter && event.key !== "Escape") event.stopPropagation();
  });
  el.addEventListener("input", ({ target }) => {
    if (target.matches("[data-act][type=range]")) send(target, { value: target.value });
  });
  el.addEventListener("change", async ({ target }) => {
    if (!target.matches("[data-act]:not([type=range])")) return;
    if (target.type === "checkbox") return send(target, { value: target.checked });
    if (target.type !== "file") return send(target, { value: target.value });
    const [file] = target.files;
    if (file?.size > LARGEST_UPLOAD) send(target, { value: null });
    else if (file) send(target, {}, [await file.arrayBuffer()]);
    target.value = "";
  });
  el.addEventListener("submit", (event) => {
    event.preventDefault();
    send(event.target, { value: Object.fromEntries(new FormData(event.target)) });
  });

  model.on("change:html change:edition", draw);
  model.on("msg:custom", (message, buffers) => {
    if (clickedHere && message.download) download(message.download, buffers[0]);
    if (clickedHere && message.reveal)
      el.closest(".tabletop").querySelector(message.reveal).scrollIntoView({ block: "nearest" });
    clickedHere = false;
  });
  draw();
}

export default { render };
