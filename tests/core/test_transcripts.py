import pytest

from tabletop import CHANCE, TRUTH
from tests.core.playouts import transcripts


@pytest.mark.parametrize(
    ("game", "record"),
    [pytest.param(g, r, id=f"{g.name}: {r['shows'][0]}") for g, r in transcripts()],
)
def test_a_transcript_replays(game, record):
    state = game.start()
    for mover, text, how_many in record["moves"]:
        assert state.to_move == (CHANCE if mover == "chance" else mover)
        assert len(state.moves()) == how_many
        assert str(state.read(text)) == text
        state = state.play(text)
    assert sorted(state.winners) == (record["winners"] or [])
    assert (state.to_move is None) == (record["winners"] is not None)
    for event in state.view(TRUTH).events:
        sentence = event.tell(game.names)
        assert sentence[0].isupper() and sentence[-1] in ".!" and "None" not in sentence
        assert event.rule in game.rules
