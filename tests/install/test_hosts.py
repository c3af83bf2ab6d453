"""It installs beside a host's Jupyter, and works on the oldest stack that it allows."""

import tomllib

import pytest
from packaging.requirements import Requirement

from tests.browser.harness import Notebook, chromium
from tests.browser.server import Server
from tests.install.environments import ROOT, copy_of_repository, install, new_environment
from tests.install.visiting import click_a_move

pytestmark = pytest.mark.install

HOSTS = {
    "hub": "ipykernel==7.0.1 ipywidgets==8.1.7 jupyterlab==4.4.9",
    "colab": "ipykernel==6.17.1 ipython==7.34.0 ipywidgets==7.7.1 joblib==1.5.3 anywidget==0.9.21",
}
"""What repo2docker 2026.4 locks, and what Colab listed in August 2026."""


def floors():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = map(Requirement, project["dependencies"])
    return [f"{n.name}=={s.version}" for n in needs for s in n.specifier if s.operator == ">="]


@pytest.mark.parametrize("host", HOSTS)
def test_a_host_keeps_its_versions(tmp_path, host):
    source = copy_of_repository(tmp_path / "repository")
    install(new_environment(tmp_path / "environment"), "--dry-run", source, *HOSTS[host].split())


def test_a_move_is_clicked_in_each_game_on_the_oldest_stack(tmp_path):
    python = new_environment(tmp_path / "environment")
    # JupyterLab shows ipywidgets 7 through the first series of its extension alone.
    older = "ipython==7.34.0", "jupyterlab-widgets<2"
    install(python, copy_of_repository(tmp_path / "repository"), *floors(), *older)
    with Server(tmp_path, python) as server, chromium() as browser:
        tab = Notebook(browser, server, ["from tabletop import lab, lessons, mia, neko"])
        for game in "neko", "mia":
            tab.cell(f"table = {game}.play(seed=1)\ntable")
            tab.table.locator("canvas" if game == "neko" else "svg").first.wait_for()
            click_a_move(tab, game)
        tab.reload()
        tab.table.get_by_text("Which gesture will mean south?").wait_for()
        assert (python.parents[1] / "share/jupyter/labextensions/tabletop-cats").is_dir()
        tab.cell("table.match.save('game.json')\ntype(table.match).load('game.json')")
        tab.cell("lab.league(mia.Game(), ['default', 'random'], 2, workers=2).plot()")
        tab.check()
