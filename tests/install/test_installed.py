"""From a wheel and from a git URL, outside the checkout: both games play, and the lessons come."""

import sys
import zipfile

import pytest

import tabletop
from tests.browser.harness import chromium
from tests.browser.server import free_port, isolated_environment
from tests.install.environments import (
    UV,
    committed,
    copy_of_repository,
    install,
    new_environment,
    run,
    serving,
)
from tests.install.visiting import click_a_move, lab_options, run_first_cell, visit

pytestmark = pytest.mark.install

PLAY_BOTH = """
import sys, tabletop
from tabletop import Match, mia, neko, replay
assert tabletop.__file__.startswith(sys.prefix), tabletop.__file__
for game in neko.Game(), mia.Game():
    match = Match(game, seed=1, bots=dict.fromkeys(range(game.players), "default")).run()
    assert match.state.winners
    match.save(game.name + ".json")
    assert match._repr_mimebundle_()[0]["image/png"]
    assert "<svg" in replay.to_html(match.rewind(12))
    table = getattr(tabletop, game.name).play(seed=1)
    assert not table.errors
"""


def notebooks(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


def check_installation(python, source, home):
    command, options = python.with_name("tabletop"), {"cwd": home}
    assert run(command, "--version", **options).split() == ["tabletop", tabletop.__version__]
    run(python, "-I", "-c", PLAY_BOTH, **options)
    assert "(M1)" in run(command, "replay", "mia.json", "--truth", **options)
    run(command, "lessons", "class", **options)
    run(command, "lessons", "teacher", "--solved", **options)
    students, solved = notebooks(source / "notebooks"), notebooks(source / "notebooks" / "solved")
    assert "00_start_here.ipynb" in students
    assert solved
    assert notebooks(home / "class") == students
    assert notebooks(home / "teacher") == students | solved


def test_from_a_git_url(tmp_path):
    source = committed(copy_of_repository(tmp_path / "repository"))
    python = new_environment(tmp_path / "environment")
    install(python, f"git+{source.as_uri()}", cwd=tmp_path)
    check_installation(python, source, tmp_path)


def test_from_a_wheel_to_a_click_in_jupyterlab_and_in_voila(tmp_path):
    source, home = copy_of_repository(tmp_path / "repository"), tmp_path / "my home é"
    build = (
        [UV, "build", "--wheel", "-o"]
        if UV
        else [sys.executable, "-m", "pip", "wheel", "--no-deps", "-w"]
    )
    run(*build, tmp_path, source)
    (wheel,) = tmp_path.glob("tabletop_cats-*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.split("/")[0] for name in archive.namelist()}
        course = {name for name in archive.namelist() if name.startswith("tabletop/notebooks/")}
    sources = {name for name in course if name.startswith("tabletop/notebooks/source/")}
    assert {name.rpartition(".")[2] for name in course - sources} == {"ipynb"}
    assert {name.rpartition(".")[2] for name in sources} == {"py", "md"}
    own = f"tabletop_cats-{tabletop.__version__}"
    assert tops == {"tabletop", f"{own}.dist-info", f"{own}.data"}  # the last has the extension
    python = new_environment(tmp_path / "environment")
    install(python, wheel)
    home.mkdir()
    check_installation(python, source, home)

    # The environment is not activated, as after `pipx install`.
    environment = isolated_environment(tmp_path) | {"HOME": str(home), "USERPROFILE": str(home)}
    environment["JUPYTERLAB_SETTINGS_DIR"] = str(tmp_path / "no settings yet")
    environment.pop("TABLETOP_LESSONS", None)
    command, log = python.with_name("tabletop"), tmp_path / "server.log"
    with chromium() as browser:
        with serving([command, *lab_options()], log, cwd=home, env=environment) as server:
            tab = visit(browser, server, log)
            assert run_first_cell(tab) == "00_start_here.ipynb"
            assert not tab.page.get_by_text("Jupyter news").count()
            click_a_move(tab, "neko")
            tab.close()
        assert (home / "tabletop-lessons" / "00_start_here.ipynb").exists()
        for game in "neko", "mia":
            play = [command, "play", game, "--seed", 1, "--no-browser", f"--port={free_port()}"]
            with serving(play, log, cwd=home, env=environment) as server:
                tab = visit(browser, server, log)
                click_a_move(tab, game)
                assert "import" not in tab.page.inner_text("body")
                tab.close()
