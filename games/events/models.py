"""The outbox of events.

Its ids of other rows are not foreign keys: an event outlives its game or contest, and the
previous release, which may still be running, deletes rows without knowing of this table.
"""

from django.db import models
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from kosynka.players.models import Player


class EventType(models.TextChoices):
    GAME_ENDED = "game_ended", _("game ended")
    GAME_RULED = "game_ruled", _("game disqualified or restored")
    CONTEST_CREATED = "contest_created", _("contest created")
    CONTEST_CLOSED = "contest_closed", _("contest closed")
    PLAYER_DELETED = "player_deleted", _("player deleted")
    PLAYER_MERGED = "player_merged", _("players merged")


class Event(models.Model):
    application_id = models.UUIDField()
    # The `id` that the API shows. It is given after the commit: see `feed.number_events`.
    number = models.BigIntegerField(null=True)
    type = models.CharField(max_length=32)
    at = models.DateTimeField()
    player_id = models.UUIDField(null=True)
    game_id = models.UUIDField(null=True)
    contest_id = models.UUIDField(null=True)
    # The parts of the answer that are frozen when the event is stored, such as `game`.
    snapshot = models.JSONField(default=dict)
    # A `contest_closed` that must not be numbered until the contest's games have been abandoned.
    is_held = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        # Partial, so that storing an event updates only the first two.
        indexes = [
            models.Index(
                fields=["application_id", "id"], condition=Q(number=None), name="events_unnumbered"
            ),
            models.Index(fields=["player_id"], name="events_of_a_player"),
            models.Index(
                fields=["application_id", "type", "number"],
                condition=Q(number__isnull=False),
                name="events_of_a_type",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["application_id", "number"],
                condition=Q(number__isnull=False),
                name="events_in_order",
            )
        ]

    def __str__(self) -> str:
        return f"{self.type} at {self.at}"


class Feed(models.Model):
    """One world's counters. Whoever updates or deletes that world's events locks this row first."""

    application_id = models.UUIDField(primary_key=True)
    last_number = models.BigIntegerField(default=0)
    expired_number = models.BigIntegerField(default=0)  # clean-up has removed events up to here

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"feed of {self.application_id}"


def visible_events() -> QuerySet[Event]:
    """Without those of deleted players, which are erased a little after the deletion."""
    deleted = Player.everyone.filter(deleted_at__isnull=False, merged_into=None)
    return Event.objects.exclude(Exists(deleted.filter(id=OuterRef("player_id"))))
