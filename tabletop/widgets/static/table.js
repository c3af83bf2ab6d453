// The browser's half of the table (page.py): it patches HTML in, and reports what is clicked.

const CONTROLS = "button:not(:disabled), select, input, textarea, summary";
const FILLED_HERE = "[data-picture]:has(canvas), [data-code]";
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
  if (!old.matches(FILLED_HERE)) patch(old, fresh);
  // A control with a handler shows what Python says. A form's fields keep what was typed.
  if (!old.matches("select[data-act], input[data-act]:not([type=file], :active)")) return;
  if (old.type === "checkbox") old.checked = checked;
  else if (old.value !== value && !(old.type === "text" && old.matches(":focus"))) old.value = value;
}

// When the focused control goes, the focus waits on the table until there are choices again.
function keepFocus(el, hadFocus) {
  const lost = !el.contains(document.activeElement) || document.activeElement.disabled;
  if (hadFocus && lost) el.focus({ preventScroll: true });
  if (document.activeElement !== el) return;
  const controls = [...el.querySelectorAll(`.tabletop-choices :is(${CONTROLS})`)];
  const onCurtain = controls.filter((control) => control.closest(".tabletop-cloth"));
  [...onCurtain, ...controls].find((control) => control.offsetParent)?.focus({ preventScroll: true });
}

function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text]));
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

// Put a table in `el`. `post(message, bytes)` reaches Python, which answers by `show` and `tell`.
function mount(el, post) {
  const style = document.createElement("style");
  const body = document.createElement("div");
  let edition, firstClick, clickedHere, code;
  el.classList.add("tabletop");
  el.tabIndex = -1;
  el.append(style, body);

  function show(frame) {
    if (style.textContent !== frame.css) style.textContent = frame.css;
    const fresh = document.createElement("template");
    fresh.innerHTML = frame.html;
    const hadFocus = el.contains(document.activeElement);
    patch(body, fresh.content);
    edition = frame.edition;
    showCode();
    keepFocus(el, hadFocus);
  }

  function showCode() {
    for (const place of el.querySelectorAll("[data-code]"))
      if (code && place.textContent !== code) place.textContent = code;
  }

  function tell(message) {
    code = message.code ?? code;
    showCode();
    if (message.code) return;
    if (clickedHere && message.download) download(message.download, message.text);
    if (clickedHere && message.reveal)
      el.querySelector(message.reveal).scrollIntoView({ block: "nearest" });
    clickedHere = false;
  }

  function send(control, fields = {}, bytes = null) {
    clickedHere = true;
    post({ act: control.dataset.act, edition, ...fields }, bytes);
  }

  el.addEventListener("click", (event) => {
    const copier = event.target.closest("[data-copy]");
    if (copier) return copy(copier, el.querySelector("[data-code]"));
    const control = event.target.closest("[data-act]");
    if (!control || control.matches("form, select, input, textarea")) return;
    // The second half of a double click is not meant for what the first half brought up.
    if (event.detail <= 1) firstClick = edition;
    send(control, { edition: firstClick });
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
    else if (file) send(target, {}, await file.arrayBuffer());
    target.value = "";
  });
  el.addEventListener("submit", (event) => {
    event.preventDefault();
    send(event.target, { value: Object.fromEntries(new FormData(event.target)) });
  });
  return { show, tell };
}
