"""A short run in Firefox, which Playwright cannot drive as it is installed."""

import shutil

import pytest

from tests.browser.harness import KERNEL, LAPTOP
from tests.browser.plain_page import MEASURE
from tests.browser.server import free_port, until

COLOURS = """const canvas = document.querySelector(".neko-town canvas");
const pixels = canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
return pixels ? new Set(new Uint32Array(pixels.data.buffer)).size : 0"""
# Whatever Firefox would fetch for itself goes to a closed port on this machine.
OFFLINE = {"network.proxy.type": 1, "network.dns.disablePrefetch": True, "network.trr.mode": 5}


@pytest.fixture
def firefox(tmp_path):
    driver = pytest.importorskip("marionette_driver.marionette", reason="Firefox needs Marionette.")
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        pytest.skip("No Firefox for this test.")
    prefs = dict(OFFLINE)
    for scheme in "http", "ssl":
        prefs |= {
            f"network.proxy.{scheme}": "127.0.0.1",
            f"network.proxy.{scheme}_port": free_port(),
        }
    client = driver.Marionette(
        bin=path, headless=True, port=free_port(), prefs=prefs, gecko_log=str(tmp_path / "log")
    )
    client.start_session()
    yield client
    client.cleanup()


def test_both_games_play_and_fit_in_firefox(firefox, server):
    def js(script):
        return firefox.execute_script(script, sandbox=None)

    def click(words):
        path = f"//*[contains(@class, 'tabletop-controls')]//button[normalize-space()='{words}']"
        until(lambda: firefox.find_elements("xpath", path), words)[0].click()

    def shows(words):
        until(lambda: words in js("return document.body.textContent"), words)

    def run(index):
        js(f"""jupyterapp.shell.currentWidget.content.activeCellIndex = {index};
            jupyterapp.commands.execute("notebook:run-cell")""")

    chrome = js("return [outerWidth - innerWidth, outerHeight - innerHeight]")
    firefox.set_window_rect(width=LAPTOP["width"] + chrome[0], height=LAPTOP["height"] + chrome[1])
    address = f"{server.url}/lab/tree/{server.hand_out()}/00_start_here.ipynb"
    firefox.navigate(f"{address}?token={server.token}&reset")
    shows("This is a still picture")
    until(lambda: js(f"return {KERNEL}?.status === 'idle'"), "the kernel")
    run(0)
    until(lambda: js(COLOURS) > 100, "the town to be drawn")
    assert js(f"return (\n{MEASURE}\n)([12, false])") == []
    click("Forage")
    shows("Mikan forages")
    run(2)
    click("nod")
    shows("Which gesture will mean south?")
    for session in server.api("sessions"):
        if session["path"] in address:
            server.api(f"sessions/{session['id']}", "DELETE")
