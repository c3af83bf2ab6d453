"""How large a file or a code may be. Real games stay a hundred times below these."""

MAX_BYTES = 20_000_000
MAX_NESTING = 10
MAX_MOVES = 200_000
"""For the line of play; and again for all the kept lines together, each counted from move 1."""
MAX_LINES = 1_000
MAX_CODE_TEXT = 1_000_000
"""Characters of a pasted code, with whatever surrounds it."""
MAX_LAYOUT_BYTES = 100_000
MAX_WORD_LENGTH = 1_000
"""Characters of any one move or name."""
MAX_OPTION_LENGTH = 10_000
MAX_REASONS = 10_000
MAX_REASON_LENGTH = 300
MAX_TABLE_LENGTH = 100_000
"""Characters of the table's own state, in an autosave."""

# Gambit's files

MAX_GAMBIT_BYTES = 2_000_000
MAX_NODES = 50_000
MAX_DEPTH = 200
MAX_BRANCHES = 1_000
"""Moves at one node."""
MAX_GAMBIT_DIGITS = 59
"""Characters of one number."""
