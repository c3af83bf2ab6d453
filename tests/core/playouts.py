"""Random games of either kind, for the tests that every game must pass."""

import json
import random
from pathlib import Path

from hypothesis import strategies as st

from tabletop import CHANCE, mia, neko

games = st.builds(
    neko.Game, players=st.integers(2, 4), layout=st.sampled_from(list(neko.LAYOUTS))
) | st.builds(
    mia.Game, players=st.integers(5, 10), bartender=st.booleans(), in_person=st.booleans()
)


def playout(game, seed, most_moves=200):
    rng, state = random.Random(seed), game.start()
    for _ in range(most_moves):
        yield state
        if state.to_move is None:
            return
        state = state.play(
            state.roll(rng) if state.to_move is CHANCE else rng.choice(state.moves())
        )


def transcripts():
    """Games played by a separate implementation of the same rules, as (game, record)."""
    for module, name in [(neko, "maigo-neko"), (mia, "meowmeow-mia")]:
        path = Path(__file__).parents[1] / "data" / f"{name}.jsonl"
        for line in path.read_text(encoding="utf-8").splitlines():
            record = json.loads(line)
            yield module.Game(**record["options"]), record
