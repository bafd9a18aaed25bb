"""What an operator does to an application. Deleting one is in `kosynka.players.deletion`."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction

from kosynka.players.models import Application, ApplicationKey, Token
from kosynka.players.tokens import KEY_PREFIX, new_secret


@transaction.atomic
def create_application(
    name: str, origins: Iterable[str] = (), **fields: Any
) -> tuple[Application, str]:
    """The application and its first key. Raises `ValidationError`."""
    application = Application(name=name.strip(), origins=list(origins), **fields)
    application.full_clean(exclude=["deleted_at"])
    application.save()
    return application, issue_key(application)


def issue_key(application: Application) -> str:
    """One more key, which cannot be read again."""
    key = new_secret(KEY_PREFIX)
    application.keys.create(digest=Token.digest_of(key), prefix=key[:8])
    return key


def revoke_key(key: ApplicationKey) -> None:
    ApplicationKey.objects.filter(pk=key.pk).delete()


def set_disabled(application: Application, disabled: bool) -> bool:
    """Stop its keys and its players' tokens, or let them work again. Returns whether it changed."""
    other = Application.objects.filter(pk=application.pk).exclude(is_disabled=disabled)
    return bool(other.update(is_disabled=disabled))
