import hashlib
from collections.abc import Iterable
from typing import Any, ClassVar
from uuid import uuid4

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from kosynka.http.requests import display_text_fault
from kosynka.http.url_parts import read_origin
from kosynka.players import lookalikes, usernames
from kosynka.time_zones import parse_zone

MAX_ORIGINS = 20  # they must all fit in one Content-Security-Policy header
_MAX_ORIGIN_LENGTH = 150


def clean_origins(words: Iterable[object]) -> list[str]:
    """Normalise origins as a browser would, and drop duplicates. Raises `ValidationError`."""
    origins = list(dict.fromkeys(_clean_origin(str(word).strip()) for word in words))
    if len(origins) > MAX_ORIGINS:
        raise ValidationError(_("An application has %d origins at most.") % MAX_ORIGINS)
    return origins


def _clean_origin(word: str) -> str:
    try:
        origin = read_origin(word)
    except ValueError:
        origin = ""
    if not origin.startswith(("http://", "https://")) or len(origin) > _MAX_ORIGIN_LENGTH:
        message = _("“%s” is not an origin. Write one like https://example.org, with no path.")
        raise ValidationError(message % word[:_MAX_ORIGIN_LENGTH])
    return origin


class ApplicationManager(models.Manager["Application"]):
    def get_queryset(self) -> models.QuerySet["Application"]:
        return super().get_queryset().filter(deleted_at=None)

    def has_namesake(self) -> models.Exists:
        """With this annotation, `str()` adds the start of the id to a name that is not unique."""
        namesakes = self.filter(name=models.OuterRef("name")).exclude(pk=models.OuterRef("pk"))
        return models.Exists(namesakes)


class Application(models.Model):
    """A portal, a bot or a back end with users of its own. Its id is also its world's."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(_("name"), max_length=80)
    origins = models.JSONField(_("origins"), default=list, blank=True)  # who may frame the game
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC", db_default="UTC")
    is_disabled = models.BooleanField(_("disabled"), default=False)
    is_demo = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)
    # When one of its revoked keys was last used. A key in force has its own `last_used_at`.
    revoked_key_used_at = models.DateTimeField(null=True, editable=False)
    revoked_keys = models.IntegerField(default=0, db_default=0, editable=False)  # how many
    deleted_at = models.DateTimeField(null=True, editable=False)  # set during its erasure

    objects: ClassVar[ApplicationManager] = ApplicationManager()
    everyone: ClassVar[models.Manager["Application"]] = models.Manager()

    class Meta:
        verbose_name = _("application")
        verbose_name_plural = _("applications")

    def __str__(self) -> str:
        has_namesake = getattr(self, "has_namesake", False)
        return f"{self.name} ({self.id.hex[:8]})" if has_namesake else self.name

    def clean(self) -> None:
        if fault := display_text_fault(self.name):
            raise ValidationError({"name": fault})
        try:
            self.time_zone = parse_zone(self.time_zone)
        except KeyError:
            message = _("That is not a time zone. Write one like Europe/Moscow.")
            raise ValidationError({"time_zone": message}) from None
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


_DERIVED_FROM_NAMES = (
    "username_key",
    "display_name",
    "search_key",
    "skeleton",
    "caseless_skeleton",
)


class PlayerManager(BaseUserManager["Player"]):
    def get_queryset(self) -> models.QuerySet["Player"]:
        return super().get_queryset().filter(deleted_at=None)

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(username_key=usernames.key_of(username or ""))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(username=username, **fields)
        player.set_password(password)
        player.save()
        return player

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        self.model(username=username).clean()
        return self.create_user(username, password, is_staff=True, is_superuser=True)


class Player(AbstractBaseUser, PermissionsMixin):
    """A guest, an account, or an application's player."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    # The player's world: None is the public one.
    application = models.ForeignKey(
        Application,
        models.PROTECT,
        null=True,
        editable=False,
        db_index=False,
        related_name="players",
        verbose_name=_("application"),
    )
    external_id = models.CharField(_("external id"), max_length=128, null=True, editable=False)  # noqa: DJ001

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
    display_name = models.CharField(
        _("display name"), max_length=64, default="", db_default="", editable=False
    )
    search_key = models.TextField(default="", db_default="", editable=False)
    # The two forms by which look-alike names are compared. See `lookalikes`.
    skeleton = models.TextField(default="", db_default="", editable=False)
    caseless_skeleton = models.TextField(default="", db_default="", editable=False)
    is_name_locked = models.BooleanField(_("name locked"), default=False, db_default=False)

    is_guest = models.BooleanField(_("guest"), default=False)
    is_staff = models.BooleanField(_("operator"), default=False)
    is_banned = models.BooleanField(_("banned"), default=False)  # either of the next two
    banned_by_operator = models.BooleanField(default=False, db_default=False, editable=False)
    banned_by_application = models.BooleanField(default=False, db_default=False, editable=False)
    is_demo = models.BooleanField(default=False, db_default=False, editable=False)
    joined_at = models.DateTimeField(_("joined"), default=timezone.now, db_index=True)
    deleted_at = models.DateTimeField(null=True, editable=False)  # set during their erasure
    merged_into = models.UUIDField(null=True, editable=False)  # who inherits their games
    # Only a confirmed address is stored. The key is its normalised form, for look-ups.
    email = models.CharField(max_length=254, default="", db_default="", editable=False)
    email_key = models.TextField(null=True, editable=False)  # noqa: DJ001
    # It grows whenever the address is set or removed, which cancels the links sent before.
    email_version = models.IntegerField(default=0, db_default=0, editable=False)
    # It is part of the key that wrong passwords are counted under, so raising it lifts a lockout.
    password_resets = models.IntegerField(default=0, db_default=0, editable=False)

    # The evidence that the player knew hidden cards. The stats app writes it, under their lock.
    judged_games = models.IntegerField(default=0, db_default=0, editable=False)
    foresight_odds = models.FloatField(default=0.0, db_default=0.0, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()
    everyone: ClassVar[models.Manager["Player"]] = models.Manager()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            models.UniqueConstraint(fields=["application", "external_id"], name="one_external_id"),
            models.UniqueConstraint(
                fields=["email_key"],
                condition=models.Q(email_key__isnull=False),
                name="one_account_for_an_email",
            ),
        ]
        indexes = [
            models.Index(fields=["application", "joined_at"], name="players_of_a_world"),
            models.Index(fields=["skeleton"], name="players_by_skeleton"),
            models.Index(fields=["caseless_skeleton"], name="players_by_caseless_skeleton"),
            models.Index(
                fields=["deleted_at"],
                condition=models.Q(deleted_at__isnull=False),
                name="deleted_players",
            ),
            models.Index(
                fields=["-foresight_odds", "id"],
                condition=models.Q(judged_games__gt=0),
                name="players_by_foresight",
            ),
        ]

    def __str__(self) -> str:
        return self.display_name or self.username

    def save(self, **options: Any) -> None:
        fields = options.get("update_fields")
        if fields is None or {"username", "display_name"} & set(fields):
            self.derive_names()
            if fields:
                options["update_fields"] = {*fields, *_DERIVED_FROM_NAMES}
        super().save(**options)

    def derive_names(self) -> None:
        """Fill the columns that follow from the names. `bulk_create` needs this called first."""
        self.username = usernames.normalise(self.username)
        self.username_key = usernames.key_of(self.username)
        if self.application_id is None:
            self.display_name = self.username
            self.skeleton, self.caseless_skeleton = lookalikes.skeletons(self.username)
        self.display_name = self.display_name or self.username
        self.search_key = usernames.search_key_of(self.display_name)

    def clean(self) -> None:
        super().clean()
        is_new = usernames.key_of(self.username) != self.username_key
        if is_new and usernames.has_too_many_accents(self.username):
            raise ValidationError({"username": usernames.TOO_MANY_ACCENTS})
        if self.application_id is None and self.namesakes(self.username).exists():
            raise ValidationError({"username": _("Another player has that name.")})

    def namesakes(self, username: str) -> models.QuerySet["Player"]:
        """The other players who have this name, or one that looks like it.

        Look-alike names from older releases are allowed to stay. So a resemblance is ignored if
        the player's present name already has it.
        """
        alike = models.Q(username_key=usernames.key_of(username))
        skeleton, caseless = lookalikes.skeletons(usernames.normalise(username))
        if skeleton != self.skeleton:
            alike |= models.Q(skeleton=skeleton)
        if caseless != self.caseless_skeleton:
            alike |= models.Q(caseless_skeleton=caseless)
        return Player.objects.filter(alike).exclude(pk=self.pk)

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        """Django's name for "may log in"."""
        return not self.is_banned and self.application_id is None


class Token(models.Model):
    """One login. Only a digest is stored, so a copy of the database signs nobody in."""

    digest = models.CharField(primary_key=True, max_length=64)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True)  # only an application's players' tokens expire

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


class ForbiddenName(models.Model):
    """A name that players may not take, nor any that looks like it. Existing names stay."""

    name = models.CharField(_("name"), max_length=usernames.MAX_LENGTH, unique=True)
    anywhere = models.BooleanField(_("also as part of a longer name"), default=False)

    class Meta:
        verbose_name = _("forbidden name")
        verbose_name_plural = _("forbidden names")

    def __str__(self) -> str:
        return self.name


class FormerName(models.Model):
    """A username that the player had before they or an operator changed it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=usernames.MAX_LENGTH)
    search_key = models.TextField()
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    """A player in one of their application's groups. Groups have no table of their own."""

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
