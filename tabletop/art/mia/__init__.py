"""MeowMeow Mia in pictures."""

from tabletop.art.mia.odds import chances
from tabletop.art.mia.pictures import gesture_chart, picture, role_chart

__all__ = ["chances", "gesture_chart", "picture", "role_chart"]
