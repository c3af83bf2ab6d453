"""The games for other libraries: `tabletop.adapters.openspiel` and `.pettingzoo`.

Each needs the optional extra of the same name, and is imported only when asked for.
"""

__all__: list[str] = []
