"""Share codes of random games, which reach the rarer rules. Never rewrite them: add more."""

import json
from pathlib import Path

import pytest

from tabletop import files

CODES = json.loads(Path(__file__).with_name("codes.json").read_bytes())
"""{code: [moves, public events]}"""


@pytest.mark.parametrize("code", CODES, ids=lambda code: code[:23])
def test_a_share_code_opens_for_good(code):
    """A code ranks each move among the legal ones, so this fails if any rule's legality changes."""
    match = files.from_code(code)
    assert [match.length, len(match.state.view(None).log)] == CODES[code]
