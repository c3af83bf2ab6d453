import base64
import csv
import subprocess
import sys

import nbformat
import pytest
from matplotlib.figure import Figure

from tabletop import lab, mia
from tabletop.examples import kuhn
from tests.lab.toys import Cups, cheat, first_cup, watchful

NAMES = [
    "=1+1",
    "<b>Tom & Jerry</b>",
    "007",
    "$\\oops$",
    'ミケ, "the" cat',
    "-2",
    "May 2",
    "@x",
    "TRUE",
]


@pytest.fixture(scope="module")
def awkward():
    return lab.league(Cups(2), dict.fromkeys(NAMES, first_cup), games=80)


def test_the_text_table():
    assert str(lab.league(Cups(2), {"ミケ": lab.peeking(cheat)}, games=10)).splitlines()[:3] == [
        "cups.Game(players=2): 10 games on 10 deals, seed 0",
        "bot           games  seats  wins                  win rate  forfeits",
        "ミケ (peeks)     10     20    20  100.0% (72.2% to 100.0%)         0",
    ]


def test_names_stay_text_in_html(awkward):
    html = awkward._repr_html_() + awkward.by_seat()._repr_html_()
    assert "&lt;b&gt;Tom &amp; Jerry" in html and "<b>Tom" not in html


def test_names_stay_text_in_a_spreadsheet(awkward, tmp_path):
    awkward.to_csv(tmp_path / "class.csv")
    with open(tmp_path / "class.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["bot"] for row in rows] == [n if "cat" in n else f"'{n}" for n in NAMES]
    found = [float(rows[0][f"win rate{end}"]) for end in ("", " low", " high")]
    assert found == pytest.approx(awkward.rate("=1+1")[:3], abs=1e-4)


def test_a_plot_is_a_png_with_its_numbers_as_alt_text(awkward):
    data, metadata = awkward.plot()._repr_mimebundle_()
    assert base64.b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert f"007 {awkward.rate('007')}" in metadata["image/png"]["alt"] == data["text/plain"]


def test_a_plot_draws_the_intervals_on_given_axes():
    result, ax = lab.league(Cups(2), [watchful, "random"], games=60), Figure().add_subplot()
    assert result.plot(ax=ax) is ax
    assert [bar.get_width() for bar in ax.patches] == [row.rate.value for row in result.standings]
    whiskers = [[x for x, _ in line] for line in ax.collections[0].get_segments()]
    assert whiskers == [pytest.approx(row.rate[1:3]) for row in result.standings]


@pytest.fixture(scope="module")
def charts(awkward):
    """Makes a new chart of each kind."""
    swept = lab.sweep(Cups(2), "players", [2, 4], [watchful, "random"], games=4)
    solved = lab.solve(kuhn.Game(), 10, progress=False)
    return lambda: [results.plot() for results in (awkward, swept, solved)]


@pytest.mark.filterwarnings("ignore:Glyph")
def test_a_chart_is_saved_in_three_formats_with_any_change_to_its_axes(charts, tmp_path):
    for chart in charts():
        chart.ax.set_title("Mine")
        for ending, mark in ("png", b"\x89PNG"), ("svg", b"<!-- Mine -->"), ("pdf", b"%PDF"):
            chart.save(path := tmp_path / f"chart.{ending}")
            assert mark in path.read_bytes()


def test_a_chart_is_shown_and_saved_in_a_browser_with_no_matplotlib(charts, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    for chart in charts():
        data, _ = chart._repr_mimebundle_()
        assert "data:image/svg+xml" in data["text/html"] and data["text/plain"] == chart.alt
        chart.save(path := tmp_path / "chart.svg")
        assert chart.title.split()[0] in path.read_text(encoding="utf-8")


def test_a_sweep_is_a_league_for_each_value():
    swept = lab.sweep(Cups(2), "players", [2, 4], [watchful, "random"], games=40, seed=2)
    alone = lab.league(Cups(4), [watchful, "random"], games=40, seed=2)
    assert swept.estimates()["watchful wins"][1] == alone.rate("watchful")
    assert [each.value for each in swept.estimates("length")["decisions a game"]] == [2, 4]
    assert f"4 gives {alone.rate('watchful')}" in swept.plot().alt
    ax = swept.plot(lambda each: each.rate(seat=1), ax=Figure().add_subplot())
    assert ax.lines[0].get_ydata()[1] == alone.rate(seat=1).value
    assert swept.to_csv().splitlines()[2].startswith("4,40,")


def test_a_sweep_finds_a_house_rules_effect():
    swept = lab.sweep(mia.Game(players=5), "final_vote", [True, False], "random", games=60)
    with_vote, without = swept.estimates()["seat 0 wins"]
    assert without.value >= with_vote.value
    assert [each.game.final_vote for each in swept.leagues] == [True, False]
    assert "final_vote" in swept._repr_html_()


@pytest.mark.parametrize(
    ("option", "values", "message"),
    [("cups", [1], "players or dawdling"), ("players", 3, "list"), ("dawdling", [True, 2], "must")],
)
def test_a_bad_sweep_is_refused_before_any_game(option, values, message):
    asked = []
    with pytest.raises(ValueError, match=message):
        lab.sweep(Cups(2), option, values, lambda view, rng: asked.append(view))
    assert not asked


@pytest.mark.notebooks
def test_a_notebook_with_a_league_passes_strict_nbval(tmp_path):
    from nbclient import NotebookClient

    cells = [
        "from tabletop import lab, mia\n"
        "def mine(view, rng):\n    return view.moves[rng.randrange(4)]",
        "result = lab.league(mia.Game(), [mine, 'random'], games=20, workers=2)\nresult",
        "result.plot()",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, timeout=120).execute()
    bar, table = notebook.cells[1].outputs
    assert bar.data == {"text/plain": ""}
    assert "line 3, in mine: `return view.moves[rng.randrange(4)]`" in table.data["text/plain"]
    nbformat.write(notebook, tmp_path / "league.ipynb")
    check = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "league.ipynb"]
    subprocess.run(check, cwd=tmp_path, check=True)
