from typing import ClassVar
from uuid import uuid4

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from kosynka.http.texts import DISTURBED, DISTURBING
from kosynka.players.applications.origins import clean_origins


class ApplicationManager(models.Manager["Application"]):
    def get_queryset(self) -> models.QuerySet["Application"]:
        return super().get_queryset().filter(deleted_at=None)


class Application(models.Model):
    """A portal, a bot or a back end with users of its own. Its id names its world."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(_("name"), max_length=80)
    origins = models.JSONField(_("origins"), default=list, blank=True)  # who may frame the game
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC", db_default="UTC")
    is_disabled = models.BooleanField(_("disabled"), default=False)
    is_demo = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)
    # When one of its revoked keys was last used. A key in force has its own `last_used_at`.
    revoked_key_used_at = models.DateTimeField(null=True, editable=False)
    deleted_at = models.DateTimeField(null=True, editable=False)  # until its world is erased

    objects: ClassVar[ApplicationManager] = ApplicationManager()
    everyone: ClassVar[models.Manager["Application"]] = models.Manager()

    class Meta:
        verbose_name = _("application")
        verbose_name_plural = _("applications")

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if DISTURBING.search(self.name):
            raise ValidationError({"name": DISTURBED})
        try:
            self.origins = clean_origins(self.origins or [])
        except ValidationError as error:
            raise ValidationError({"origins": error}) from None


class ApplicationKey(models.Model):
    """Stored as a digest, like a token. Revoking a key deletes its row."""

    application = models.ForeignKey(Application, models.CASCADE, related_name="keys")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    prefix = models.CharField(_("key"), max_length=8, editable=False)  # to tell keys apart
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)
    last_used_at = models.DateTimeField(_("last used"), null=True, editable=False)

    class Meta:
        default_permissions = ()  # whoever may change the application manages its keys
        verbose_name = _("key")
        verbose_name_plural = _("keys")

    def __str__(self) -> str:
        return f"{self.prefix}…"
