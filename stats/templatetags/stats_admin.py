from django import template
from django.utils.formats import number_format

from kosynka.panel.templatetags.panel import duration
from stats.metrics import Metric

register = template.Library()


@register.filter
def leaderboard_value(value: int, metric: str) -> str:
    if metric == Metric.TIME:
        return duration(value, 3)
    return number_format(value, force_grouping=True)
