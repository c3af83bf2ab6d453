"""Setting a position up by pointing. Each game's pane gives an editor, and the engine judges."""
