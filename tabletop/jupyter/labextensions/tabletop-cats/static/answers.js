// A notebook's guesses and clicked answers, in the forms that files/course.py reads. They are in its
// metadata, which outlasts the outputs, and until that is saved they are in the browser's storage.

const GUESS = "application/vnd.tabletop.guess+json";
const CLICKED = "application/vnd.tabletop.answer+json";

const merged = (...all) => ({
  guesses: Object.assign({}, ...all.map((it) => it?.guesses)),
  clicks: Object.assign({}, ...all.map((it) => it?.clicks)),
});

function answersIn({ data = {} }) {
  const { [GUESS]: guess, [CLICKED]: click } = data;
  return {
    guesses: guess && { [guess.question]: guess.guess },
    clicks: click && { [click.exercise]: click.answer },
  };
}

// An output's data with its answer, as guessing.py and lesson.py write it, if it lacks that.
function withAnswer({ data = {}, metadata }, { guesses, clicks }) {
  const exercise = metadata?.tabletop?.exercise ?? data[CLICKED]?.exercise;
  const answer = exercise && clicks[exercise];
  if (answer && answer !== data[CLICKED]?.answer)
    return { [CLICKED]: { exercise, answer }, "text/plain": `Your answer by clicking: ${answer}` };

  const [text, html] = [data["text/plain"], data["text/html"]].map((it) => [it].flat().join(""));
  if (!text.startsWith("Predict") || html.includes("tabletop-guessed")) return null;
  const question = Object.keys(guesses).find((it) => text.includes(`. ${it} (`));
  if (!question) return null;
  const guess = guesses[question];
  const line = Object.assign(document.createElement("p"), { className: "tabletop-guessed" });
  line.style.cssText = "font-size:16px;font-weight:bold";
  line.textContent = `Your guess: ${guess.replaceAll("`", "")}`;
  return { ...data, [GUESS]: { question, guess }, "text/html": line.outerHTML + html };
}

export class Answers {
  all;
  #context;
  #server;
  #saved; // `all` as the file has it, in JSON
  #saving; // the same for a save that is under way

  constructor(context, server) {
    [this.#context, this.#server] = [context, server];
    const { model } = context;
    const shown = this.#outputs().map(([, , output]) => answersIn(output));
    this.all = merged(model.getMetadata("tabletop"), ...shown);
    this.#saved = JSON.stringify(this.all);
    const { dirty } = model;
    model.dirty = this.add(this.#leftUnsaved()) || dirty;
  }

  get isEmpty() {
    return !Object.keys({ ...this.all.guesses, ...this.all.clicks }).length;
  }

  get areUnsaved() {
    return JSON.stringify(this.all) !== this.#saved;
  }

  // Returns whether any of them is new.
  add(answers) {
    const before = JSON.stringify(this.all);
    this.all = merged(this.all, answers);
    this.#write();
    const isNew = JSON.stringify(this.all) !== before;
    if (isNew) this.#store();
    return isNew;
  }

  // Until its cell is run, a prediction's choices are folds. To open the first is to guess.
  takeFromFold(event, notebook) {
    const fold = event.target.closest("summary")?.parentElement;
    const cell = fold && notebook.widgets.find((it) => it.node.contains(fold));
    const index = cell?.outputArea?.widgets.findIndex((it) => it.node.contains(fold)) ?? -1;
    if (index < 0) return;
    const { question, choices } = cell.model.outputs.get(index).metadata.tabletop ?? {};
    const folds = () => [...cell.outputArea.widgets[index].node.querySelectorAll("details")];
    const place = folds().indexOf(fold);
    if (!choices?.[place] || question in this.all.guesses) return;
    event.preventDefault(); // the output is drawn again, with the guess
    this.add({ guesses: { [question]: choices[place] } });
    requestAnimationFrame(() => (folds()[place].open = true));
  }

  forget() {
    for (const [cell, , { data }] of this.#outputs())
      if (data?.[GUESS] || data?.[CLICKED]) cell.clearExecution();
    this.all = merged();
    this.#context.model.deleteMetadata("tabletop");
    this.#store();
  }

  noteSave(state) {
    if (state === "started") this.#write(); // the notebook may have been reverted
    if (state === "completed") this.#saved = this.#saving ?? this.#saved;
    this.#saving = state === "started" ? JSON.stringify(this.all) : null;
    if (!this.isEmpty) this.#store();
  }

  #outputs() {
    return [...this.#context.model.cells].flatMap((cell) =>
      (cell.outputs?.toJSON() ?? []).map((output, index) => [cell, index, output]),
    );
  }

  #write() {
    if (this.isEmpty) return;
    this.#context.model.setMetadata("tabletop", this.all);
    for (const [cell, index, output] of this.#outputs()) {
      const data = withAnswer(output, this.all);
      if (data) cell.outputs.set(index, { ...output, data });
    }
  }

  get #key() {
    return `tabletop answers ${this.#server} ${this.#context.path}`;
  }

  // Another file of the same name may be another student's, so this notes when the file was written.
  #store() {
    const written = this.#saving ? null : this.#context.contentsModel.last_modified;
    try {
      if (this.areUnsaved) localStorage.setItem(this.#key, JSON.stringify({ ...this.all, written }));
      else localStorage.removeItem(this.#key);
    } catch (error) {
      console.warn(error); // storage is full or forbidden, and the next save has them all the same
    }
  }

  #leftUnsaved() {
    try {
      const left = JSON.parse(localStorage.getItem(this.#key));
      return [null, this.#context.contentsModel.last_modified].includes(left?.written) ? left : null;
    } catch {
      return null;
    }
  }
}
