"""The games' rate limits. The settings import this before Django starts."""

from django.utils.translation import gettext_lazy as _

from kosynka.http.limits.rates import RateLimit


class GameLimit(RateLimit):
    DEALS = "deals", "120/minute", _("Too many deals.")
    HINTS = "hints", "1200/minute", _("Too many hints.")
    ANALYSES = "analyses", "30/minute", _("Too many analyses.")
    MOVES = "moves", "10000/minute", _("Too many moves.")
    DAILY_STEPS = "daily_steps", "200000/day", _("Too many moves for one day.")
    REPLAYS = "replays", "240/minute", _("Too many replays.")
    PICTURES = "pictures", "300/minute", _("Too many pictures.")
    CONTESTS = "contests", "50/day", _("Too many new contests.")
    APPLICATION_CONTESTS = "application_contests", "5000/day", _("Too many new contests.")
