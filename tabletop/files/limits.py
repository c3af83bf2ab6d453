"""How large a file or a code may be. Real games stay a hundred times below these."""

MOST_BYTES = 20_000_000
MOST_NESTING = 10
MOST_MOVES = 200_000
"""For the line of play; and again for all the kept lines together, each counted from move 1."""
MOST_LINES = 1_000
MOST_CODE_TEXT = 1_000_000
"""Characters of a pasted code, with whatever surrounds it."""
MOST_LAYOUT_BYTES = 100_000
LONGEST_WORD = 1_000
"""Characters of any one move or name."""
LONGEST_OPTION = 10_000
MOST_REASONS = 10_000
LONGEST_REASON = 300
LONGEST_TABLE = 100_000
"""Characters of the table's own state, in an autosave."""
