from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from kosynka.players.days import day_start, world_day, world_zone
from kosynka.players.models import Application


@pytest.mark.parametrize(
    ("zone", "day", "start", "hours"),
    [
        ("Asia/Vladivostok", "2026-01-10", "2026-01-09T14:00Z", 24),
        ("Europe/Berlin", "2026-03-29", "2026-03-28T23:00Z", 23),
        ("America/New_York", "2026-11-01", "2026-11-01T04:00Z", 25),
        ("America/Havana", "2024-03-10", "2024-03-10T05:00Z", 23),  # midnight is skipped
        ("America/Havana", "2024-11-03", "2024-11-03T04:00Z", 25),  # midnight comes twice
        ("America/Santiago", "2024-04-06", "2024-04-06T03:00Z", 25),  # the last hour does
    ],
)
def test_a_day_runs_from_its_start_to_the_next_days(zone, day, start, hours):
    zone, day, start = ZoneInfo(zone), date.fromisoformat(day), datetime.fromisoformat(start)
    end, tick = day_start(day + timedelta(days=1), zone), timedelta(microseconds=1)
    assert (day_start(day, zone), end) == (start, start + timedelta(hours=hours))
    days = [world_day(moment, zone) for moment in (start - tick, start, end - tick, end)]
    assert [(each - day).days for each in days] == [-1, 0, 0, 1]


def test_each_world_has_its_own_zone(db, settings):
    settings.KOSYNKA_TIME_ZONE = "Europe/Moscow"
    tokyo = Application.objects.create(name="East", time_zone="Asia/Tokyo")
    plain = Application.objects.create(name="Plain")
    zones = [world_zone(world).key for world in (None, tokyo.pk, plain.pk)]
    assert zones == ["Europe/Moscow", "Asia/Tokyo", "UTC"]
