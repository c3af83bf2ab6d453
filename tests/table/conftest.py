import pytest

from tabletop import Table
from tests.table.tables import GAMES


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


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
