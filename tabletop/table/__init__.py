"""The table: it shows a view and sends a move, on any display. No rules live here.

Start with `controller.py`. `tabletop.Table` is this table in a notebook: see `tabletop.jupyter`.
"""
