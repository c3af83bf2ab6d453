"""MeowMeow Mia in pictures."""

from tabletop.art.mia.charts import chances, gesture_chart, role_chart
from tabletop.art.mia.pictures import picture

__all__ = ["chances", "gesture_chart", "picture", "role_chart"]
