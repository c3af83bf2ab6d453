// A notebook's cells that show live widgets. The kernel remembers each one's last run, and so
// a page that has only the saved file can show them too.

const VIEW = "application/vnd.jupyter.widget-view+json";

const widgetsIn = (outputs) => outputs.flatMap((output) => output.data?.[VIEW]?.model_id ?? []);
const sourceOf = (cell) => cell.sharedModel.getSource();

export class Runs {
  #model;
  #saved; // each cell's source in the file, by the cell's id
  #saving;
  #shown = new Map(); // the runs that have been on this page, by their cells' ids
  #running = new Map(); // the requests that this page awaits, by their cells' ids
  #asked = new Set(); // all its requests: their outputs come to it unaided

  constructor(model) {
    this.#model = model;
    this.#saved = this.#sources();
  }

  // Enough to find a cell again in the file, or to put it back if it is not there.
  placeOf(id) {
    const ids = [...this.#model.cells].map((cell) => cell.id);
    return { above: ids.slice(0, ids.indexOf(id)), saved: this.#saved.get(id) ?? "" };
  }

  // The kernel notes only tabletop's own outputs, so it is sent the rest when the cell ends.
  async follow(run, done, send) {
    this.#running.set(run.cell, run.id);
    this.#asked.add(run.id);
    const reply = await done.catch(() => null);
    if (this.#running.get(run.cell) !== run.id) return;
    this.#running.delete(run.cell);
    const outputs = this.#cellOf(run)?.outputs?.toJSON() ?? [];
    if (!reply || !(widgetsIn(outputs).length || this.#shown.has(run.cell))) return;
    this.#shown.set(run.cell, { ...run, outputs, count: reply.content.execution_count });
    send({ ran: this.#shown.get(run.cell) });
  }

  // Returns whether the cell's code had to be put back too.
  show(run) {
    const known = this.#shown.get(run.cell);
    const isNews = known?.id !== run.id || known.outputs.length < run.outputs.length;
    if (this.#running.has(run.cell) || this.#asked.has(run.id) || !isNews) return false;
    const found = this.#cellOf(run);
    const cell = found ?? (run.place.saved ? null : this.#insert(run));
    if (cell?.type !== "code") return false;
    this.#shown.set(run.cell, run);
    const wasSaved = this.#holds(cell, run);
    // Code that has been edited since is newer than the run's.
    const isOlder = !wasSaved && sourceOf(cell) === run.place.saved && sourceOf(cell) !== run.source;
    if (isOlder) cell.sharedModel.setSource(run.source);
    if (!wasSaved || !cell.trusted || cell.outputs.length < run.outputs.length) {
      cell.outputs.fromJSON(run.outputs);
      cell.executionCount = run.count ?? null;
      cell.trusted = true; // only now, when all its outputs have come from the kernel
    }
    return isOlder;
  }

  // What has been cleared or deleted, and then saved, must not come back.
  noteSave(state, send) {
    if (state === "started") this.#saving = this.#sources();
    if (state !== "completed") return;
    this.#saved = this.#saving ?? this.#saved;
    for (const [id, run] of this.#shown) {
      if (this.#running.has(id) || this.#holds(this.#cellOf(run), run)) continue;
      this.#shown.delete(id);
      send({ gone: run.id });
    }
  }

  #sources() {
    return new Map([...this.#model.cells].map((cell) => [cell.id, sourceOf(cell)]));
  }

  #holds(cell, run) {
    const shown = widgetsIn(cell?.outputs?.toJSON() ?? []);
    return widgetsIn(run.outputs).some((id) => shown.includes(id));
  }

  // In an old notebook's file the cells have no ids, and get new ones whenever it is opened.
  #cellOf(run) {
    const cells = [...this.#model.cells];
    const isTwin = (cell, index) =>
      index === run.place.above.length && sourceOf(cell) === run.place.saved;
    return cells.find((cell) => cell.id === run.cell) ?? (run.place.saved ? cells.find(isTwin) : null);
  }

  #insert(run) {
    const index = [...this.#model.cells].findLastIndex((it) => run.place.above.includes(it.id)) + 1;
    this.#model.sharedModel.insertCell(index, { cell_type: "code", id: run.cell, source: "" });
    return this.#model.cells.get(index);
  }
}
