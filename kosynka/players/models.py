import hashlib
from typing import Any, ClassVar
from uuid import uuid4

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from kosynka.players import usernames


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(username_key=usernames.key_of(username or ""))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(username=username, **fields)
        player.set_password(password)
        player.save()
        return player

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        return self.create_user(username, password, is_staff=True, is_superuser=True)


class Player(AbstractBaseUser, PermissionsMixin):
    """A guest or an account. There is no email: nothing is ever sent to a player."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    username = models.CharField(
        _("username"),
        max_length=usernames.MAX_LENGTH,
        unique=True,
        validators=[usernames.validate_username],
    )
    # Case folding can turn one letter into three.
    username_key = models.CharField(
        max_length=3 * usernames.MAX_LENGTH, unique=True, editable=False
    )
    is_guest = models.BooleanField(_("guest"), default=False)
    is_staff = models.BooleanField(_("operator"), default=False)
    is_banned = models.BooleanField(_("banned"), default=False)
    joined_at = models.DateTimeField(_("joined"), default=timezone.now, db_index=True)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def save(self, **options: Any) -> None:
        self.username = usernames.normalise(self.username)
        self.username_key = usernames.key_of(self.username)
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = [*options["update_fields"], "username_key"]
        super().save(**options)

    def clean(self) -> None:
        super().clean()
        namesakes = Player.objects.filter(username_key=usernames.key_of(self.username))
        if namesakes.exclude(pk=self.pk).exists():
            raise ValidationError({"username": _("Another player has that name.")})

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        """Django's name for "may log in"."""
        return not self.is_banned


class Token(models.Model):
    """One login. Only a digest is stored, so a copy of the database signs nobody in."""

    digest = models.CharField(primary_key=True, max_length=64)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"token of {self.player_id}"

    @staticmethod
    def digest_of(token: str) -> str:
        # A token is 256 random bits, so it needs neither a salt nor a slow hash.
        return hashlib.sha256(token.encode(errors="replace")).hexdigest()
