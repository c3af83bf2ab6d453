// What JupyterLab asks of a prebuilt extension. It shares no library, so it needs no bundler.
(window._JUPYTERLAB ??= {})["tabletop-cats"] = ((here) => ({
  init() {},
  async get() {
    // These files keep their names from one release to the next, so a cached one may be stale.
    const load = (name) => import(new URL(`${name}.js?at=${Date.now()}`, here));
    const [{ plugin }, answers, runs] = await Promise.all(["plugin", "answers", "runs"].map(load));
    return () => ({ __esModule: true, default: plugin(answers.Answers, runs.Runs) });
  },
}))(document.currentScript.src);
