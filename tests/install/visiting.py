"""What a new reader does first, in a browser."""

import re
import secrets
import socket

from tests.browser.harness import KERNEL, OUTPUT_ERRORS, Tab
from tests.browser.server import free_port, until

TOKEN = secrets.token_hex(16)


def lab_options():
    """For a JupyterLab that stays on this machine, and that a test can drive."""
    return [
        *("--no-browser", "--ip=127.0.0.1", f"--port={free_port()}"),
        f"--IdentityProvider.token={TOKEN}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]


def visit(browser, server, log):
    """A tab on the front page, at the port that the server itself says it has taken."""

    def announced():
        said = log.read_text(encoding="utf-8", errors="replace")
        assert server.poll() is None, said
        return re.search(r"is running at:.*?http://[\w.]+:(\d+)/", said, re.DOTALL)

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    port = int(until(announced, "the server to start")[1])
    until(listening, "the server to listen")
    tab = Tab(browser)
    tab.page.goto(f"http://127.0.0.1:{port}/?token={TOKEN}")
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
    path = tab.page.evaluate(script, code)
    errors = tab.page.evaluate(OUTPUT_ERRORS)
    assert not errors, "\n".join(errors)
    return path


def sees_the_forage(tab):
    """In the log, since the bots' moves soon push it out of the latest events."""
    tab.table.locator(".tabletop-tabs [aria-expanded]").first.wait_for()
    if not tab.table.locator(".tabletop-log").count():
        tab.button("Log").click()
    tab.table.locator(".tabletop-log").get_by_text("Mikan forages").first.wait_for()


def click_a_move(tab, game):
    """Make a first move in "neko" or "mia" by pointing, and see the table tell of it."""
    if game == "neko":
        tab.button("Forage").click()
        sees_the_forage(tab)
    else:
        tab.table.get_by_text("Which gesture will mean east?").wait_for()
        tab.button("nod", exact=False).click()
        tab.table.get_by_text("Which gesture will mean south?").wait_for()
    tab.check()
