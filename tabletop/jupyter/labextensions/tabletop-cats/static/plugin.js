// The page's half of link.py. It joins each notebook's answers and live outputs to its kernel.

const LINK = "tabletop-link-";
const DOWNLOADS = ["docmanager:download", "filebrowser:download", "notebook:export-to-format"];
const FORGET = "tabletop:forget-answers";

// A kernel that has shown nothing of tabletop's has no link, and is sent nothing.
async function tell(kernel, content) {
  const reply = await kernel.requestCommInfo({ target_name: "jupyter.widget" });
  const comm_id = Object.keys(reply.content.comms ?? {}).find((id) => id.startsWith(LINK));
  if (!comm_id) return;
  // Not by a comm object: the widget manager owns the only one that a page may have.
  const header = {
    msg_id: `${kernel.clientId}-${Math.random()}`,
    msg_type: "comm_msg",
    session: kernel.clientId,
    username: kernel.username,
    date: new Date().toISOString(),
    version: "5.3",
  };
  const empty = { parent_header: {}, metadata: {}, buffers: [] };
  const data = { method: "custom", content };
  kernel.sendShellMessage({ channel: "shell", header, content: { comm_id, data }, ...empty });
}

function join(context, answers, runs) {
  const { sessionContext } = context;
  const joined = new WeakSet();

  function send(content) {
    const { id, kernel } = sessionContext.session ?? {};
    // It fails if the kernel stops meanwhile, and then there is nothing to bring back.
    if (kernel) tell(kernel, { ...content, notebook: id }).catch(() => {});
  }

  // The answers go with each cell, as a message of their own could come too late for Run All.
  function speakWithCells(kernel) {
    const execute = kernel.requestExecute.bind(kernel);
    kernel.requestExecute = (content, dispose, metadata) => {
      const cell = metadata?.cellId;
      if (!cell) return execute(content, dispose, metadata);
      const place = runs.placeOf(cell);
      const tabletop = { notebook: sessionContext.session?.id, place, answers: answers.all };
      const future = execute(content, dispose, { ...metadata, tabletop });
      const run = { id: future.msg.header.msg_id, cell, source: content.code, place };
      runs.follow(run, future.done, send);
      return future;
    };
  }

  function connect() {
    const kernel = sessionContext.session?.kernel;
    if (kernel && !joined.has(kernel)) joined.add(kernel), speakWithCells(kernel);
    if (kernel?.connectionStatus === "connected") send({ hello: true });
  }

  function hear(_, { header, parent_header, content }) {
    if (header.msg_type !== "comm_msg" || !content.comm_id.startsWith(LINK)) return;
    const news = content.data.content ?? {};
    const { id, kernel } = sessionContext.session;
    const { dirty } = context.model;
    const hasNewCode = news.notebook === id && news.runs.map((run) => runs.show(run)).includes(true);
    const hasNewAnswers = answers.add(news.answers);
    // Were every tab to autosave what one of them did, each would report a conflict with the rest.
    const isMine = parent_header.session === kernel.clientId;
    context.model.dirty = dirty || (isMine && (hasNewCode || hasNewAnswers));
  }

  sessionContext.kernelChanged.connect(connect);
  sessionContext.connectionStatusChanged.connect(connect);
  sessionContext.iopubMessage.connect(hear);
  context.saveState.connect((_, state) => {
    answers.noteSave(state);
    runs.noteSave(state, send);
  });
  connect();
}

// A download is of the file, not of the screen.
function saveBeforeDownloads(commands, notebooks) {
  const execute = commands.execute.bind(commands);
  const isOurs = (cell) => cell.sharedModel.getSource().includes("tabletop");
  const isBehind = ([{ model, contentsModel }, answers]) =>
    contentsModel.writable && (answers.areUnsaved || (model.dirty && [...model.cells].some(isOurs)));
  commands.execute = (id, args) => {
    const behind = DOWNLOADS.includes(id) ? [...notebooks].filter(isBehind) : [];
    if (!behind.length) return execute(id, args);
    return Promise.all(behind.map(([context]) => context.save())).then(() => execute(id, args));
  };
}

function offerToForget(app, notebooks) {
  const context = () => app.shell.currentWidget?.context;
  app.commands.addCommand(FORGET, {
    label: "Forget Guesses and Clicked Answers…",
    isVisible: () => notebooks.get(context())?.isEmpty === false,
    async execute() {
      const chosen = context();
      if (!confirm("Forget this notebook's guesses and clicked answers, and restart Python?")) return;
      if (chosen.sessionContext.session) await chosen.sessionContext.restartKernel();
      notebooks.get(chosen).forget();
    },
  });
  app.contextMenu.addItem({ command: FORGET, selector: ".jp-Notebook" });
}

export const plugin = (Answers, Runs) => ({
  id: "tabletop-cats:plugin",
  autoStart: true,
  activate(app) {
    const notebooks = new Map(); // each open notebook's context -> its answers
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew({ node, content }, context) {
        node.addEventListener("click", (it) => notebooks.get(context)?.takeFromFold(it, content));
        context.ready.then(() => {
          if (notebooks.has(context) || context.isDisposed) return; // as for a second view of it
          notebooks.set(context, new Answers(context, app.serviceManager.serverSettings.baseUrl));
          context.disposed.connect(() => notebooks.delete(context));
          join(context, notebooks.get(context), new Runs(context.model));
        });
      },
    });
    saveBeforeDownloads(app.commands, notebooks);
    offerToForget(app, notebooks);
  },
});
