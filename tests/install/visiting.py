"""What a new reader does first, in a browser."""

import socket

from tests.browser.harness import KERNEL, Tab
from tests.browser.server import until


def lab_options(port):
    """For a JupyterLab that stays on this machine, and that a test can drive."""
    return [
        *("--no-browser", "--ip=127.0.0.1", f"--port={port}", "--ServerApp.port_retries=0"),
        f"--IdentityProvider.token=test{port}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]


def visit(browser, server, port, log):
    """A tab on the server's front page."""

    def listening():
        assert server.poll() is None, log.read_text(encoding="utf-8", errors="replace")
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    until(listening, "the server to start")
    tab = Tab(browser)
    tab.page.goto(f"http://127.0.0.1:{port}/?token=test{port}")
    return tab


def run_first_cell(tab, code=None):
    """Run the first code cell of the notebook in front, and return that notebook's path."""
    ready = f"{KERNEL}?.status === 'idle' && {KERNEL}.connectionStatus === 'connected'"
    tab.page.wait_for_function(f"() => {ready}")
    script = """async (code) => {
      const { content, context } = jupyterapp.shell.currentWidget;
      content.activeCellIndex = content.widgets.findIndex((cell) => cell.model.type === "code");
      if (code) content.activeCell.model.sharedModel.setSource(code);
      await jupyterapp.commands.execute("notebook:run-cell");
      return context.path;
    }"""
    return tab.page.evaluate(script, code)


def click_a_move(tab, game):
    """Make a first move in "neko" or "mia" by pointing, and see the table tell of it."""
    if game == "neko":
        tab.button("Forage").click()
        tab.table.get_by_text("Mikan forages").first.wait_for(state="attached")
    else:
        tab.table.get_by_text("Which gesture will mean east?").wait_for()
        tab.button("nod", exact=False).click()
        tab.table.get_by_text("Which gesture will mean south?").wait_for()
    tab.check()
