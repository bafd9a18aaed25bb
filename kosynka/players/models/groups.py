from django.db import models

from kosynka.players.models.applications import Application
from kosynka.players.models.players import Player


class Membership(models.Model):
    """A player in one of their application's groups. A group is nothing but these rows."""

    application = models.ForeignKey(
        Application, models.CASCADE, related_name="memberships", db_index=False
    )
    group = models.CharField(max_length=128)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["application", "group", "player"], name="once_in_a_group"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.group}"
