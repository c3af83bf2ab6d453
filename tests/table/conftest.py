import pytest

from tabletop import Match, Table
from tabletop.table import debriefing
from tests.table.tables import GAMES


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture(autouse=True)
def short_reviews(monkeypatch):
    """A Debrief reviews only a game's first moves, as a whole cat game takes seconds."""
    whole = debriefing.reviewing

    def reviewing(match, *more):
        first = match.history[: match.beats[:9][-1]]
        start = Match(
            match.state_at(0), match.seed, match.bots, first, names=match.names, wait=True
        )
        return whole(start, *more)

    monkeypatch.setattr(debriefing, "reviewing", reviewing)


@pytest.fixture
def lay(tmp_path, monkeypatch):
    """`lay(match)` makes a table that saves in a folder of the test's own, and is closed after."""
    monkeypatch.setenv("TABLETOP_SAVES", str(tmp_path / "saves"))
    tables = []

    def lay_table(match, **options):
        tables.append(Table(match, **options))
        return tables[-1]

    yield lay_table
    for table in tables:
        table.close()
