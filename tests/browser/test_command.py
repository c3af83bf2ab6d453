"""The servers as the `tabletop` command starts them, with nobody's settings."""

import re
import sys
from contextlib import contextmanager

from tests.browser.server import free_port, isolated_environment, until
from tests.install.environments import serving
from tests.install.visiting import click_a_move, lab_options, run_first_cell, sees_the_forage, visit


@contextmanager
def tab_on(browser, folder, *words):
    environment = isolated_environment(folder)
    log, command = folder / "server.log", [sys.executable, "-m", "tabletop", *words]
    with serving(command, log, env=environment) as server:
        tab = visit(browser, server, log)
        yield tab, log
        tab.close()


def test_a_reload_in_voila_leaves_no_kernel_behind(browser, tmp_path):
    options = "--seed=1", "--no-browser", f"--port={free_port()}"
    with tab_on(browser, tmp_path, "play", "neko", *options) as (tab, log):

        def kernels(event):
            return re.findall(rf"Kernel {event}: (\S+)", log.read_text(encoding="utf-8"))

        click_a_move(tab, "neko")
        tab.page.reload()
        tab.table.wait_for()
        first, second = kernels("started")
        until(lambda: kernels("shutdown") == [first], "the first kernel to stop", 20)
        tab.page.goto("about:blank")
        until(lambda: kernels("shutdown") == [first, second], "the second kernel to stop", 20)
        assert " 403 " not in log.read_text(encoding="utf-8")


def test_a_reload_of_a_lesson_keeps_the_live_table(browser, tmp_path):
    words = "open", "--folder", tmp_path / "lessons", *lab_options()
    with tab_on(browser, tmp_path, *words) as (tab, log):
        run_first_cell(tab)
        click_a_move(tab, "neko")
        tab.page.reload()
        sees_the_forage(tab)
        assert "is not trusted" not in log.read_text(encoding="utf-8")
