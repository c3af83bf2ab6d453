
// The table in Jupyter. This follows table.js, as one anywidget module.

function render({ model, el }) {
  const views = new Map(); // each canvas's model id -> its view, some day
  const table = mount(el, (message, bytes) => model.send(message, undefined, bytes ? [bytes] : []));

  async function fill(slot) {
    const id = model.get("canvases")[slot.dataset.picture];
    const manager = model.widget_manager;
    if (!views.has(id)) views.set(id, manager.get_model(id).then((it) => manager.create_view(it)));
    const view = await views.get(id).catch(() => null); // it may have been closed meanwhile
    const wanted = model.get("canvases")[slot.dataset.picture] === id;
    if (view && wanted && view.el.parentNode !== slot) slot.replaceChildren(view.el);
  }

  function draw() {
    table.show({ html: model.get("html"), edition: model.get("edition"), css: model.get("css") });
    el.querySelectorAll("[data-picture]").forEach(fill);
    for (const id of views.keys())
      if (!Object.values(model.get("canvases")).includes(id)) views.delete(id);
  }

  model.on("change", draw);
  model.on("msg:custom", table.tell);
  draw();
  model.send({ hello: true });
  return () => views.forEach((view) => view.then((it) => it.remove(), () => {}));
}

export default { render };
