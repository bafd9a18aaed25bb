import hashlib

from django.db import models
from django.utils import timezone

from kosynka.players.models.players import Player


class Token(models.Model):
    """One login. Only a digest is stored, so a copy of the database signs nobody in."""

    digest = models.CharField(primary_key=True, max_length=64)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True)  # only those that an application asked for

    class Meta:
        indexes = [
            models.Index(
                fields=["expires_at"],
                condition=models.Q(expires_at__isnull=False),
                name="expiring_tokens",
            )
        ]

    def __str__(self) -> str:
        return f"token of {self.player_id}"

    @staticmethod
    def digest_of(token: str) -> str:
        # A token is 256 random bits, so it needs neither a salt nor a slow hash.
        return hashlib.sha256(token.encode(errors="replace")).hexdigest()
