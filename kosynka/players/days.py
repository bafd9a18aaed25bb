"""Each world has its own day, which turns at midnight in the world's time zone."""

from datetime import UTC, date, datetime, time
from uuid import UUID
from zoneinfo import ZoneInfo

from django.conf import settings

from kosynka.players.models import Application


def world_zone(world: UUID | None) -> ZoneInfo:
    """It costs a query for an application's world, so look it up once for a series of days."""
    if world is None:
        return ZoneInfo(settings.KOSYNKA_TIME_ZONE)
    name = Application.everyone.filter(pk=world).values_list("time_zone", flat=True).first()
    return ZoneInfo(name or "UTC")  # the application may have just been erased


def world_day(moment: datetime, zone: ZoneInfo) -> date:
    """The day that a moment belongs to. Use this, and never `moment.date()`."""
    return moment.astimezone(zone).date()


def day_start(day: date, zone: ZoneInfo) -> datetime:
    """The first moment of a day, in UTC. A day ends where the next one starts.

    Where the clocks skip midnight, that is the moment of the change. Where they repeat midnight,
    it is the first of the two.
    """
    return datetime.combine(day, time.min, zone).astimezone(UTC)
