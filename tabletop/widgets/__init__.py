"""The table: it shows a view and sends a move. No rules live here."""
