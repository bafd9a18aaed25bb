from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from kosynka.players import usernames
from kosynka.players.models.players import Player


class ForbiddenName(models.Model):
    """A name that players may not take, nor any that looks like it. Those who have it keep it."""

    name = models.CharField(_("name"), max_length=usernames.MAX_LENGTH, unique=True)
    anywhere = models.BooleanField(_("also as part of a longer name"), default=False)

    class Meta:
        verbose_name = _("forbidden name")
        verbose_name_plural = _("forbidden names")

    def __str__(self) -> str:
        return self.name


class FormerName(models.Model):
    """What a player was called before a rename, whoever made it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=usernames.MAX_LENGTH)
    search_key = models.TextField()
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name
