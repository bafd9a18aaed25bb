"""What an operator does to an application. Deleting one is in `kosynka.players.deletion`."""

import secrets
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.utils.crypto import salted_hmac

from kosynka.players.models import Application, ApplicationKey, Token
from kosynka.players.services import KEY_PREFIX


@transaction.atomic
def create_application(
    name: str, origins: Iterable[str] = (), **fields: Any
) -> tuple[Application, str]:
    """The application and its first key. Raises `ValidationError`."""
    application = Application(name=name.strip(), origins=list(origins), **fields)
    application.full_clean(exclude=["deleted_at", "revoked_key_used_at"])
    application.save()
    return application, issue_key(application)[0]


def issue_key(application: Application, nonce: str = "") -> tuple[str, bool]:
    """Make a key, of which only a digest is stored. Returns it, and whether it is new.

    A browser that submits a form twice shows only the second answer, so that one must hold the key
    too. The key is therefore derived from the form's secret nonce, which is never stored. The count
    of revocations is mixed in, so that a repeat cannot bring a revoked key back.
    """
    source = f"{application.pk} {application.revoked_keys} {nonce or secrets.token_urlsafe()}"
    secret = salted_hmac("application key", source, algorithm="sha256").digest()
    key = KEY_PREFIX + urlsafe_b64encode(secret).decode().rstrip("=")
    return key, application.keys.get_or_create(digest=Token.digest_of(key), prefix=key[:8])[1]


@transaction.atomic
def revoke_key(key: ApplicationKey) -> None:
    row = Application.everyone.select_for_update(no_key=True).filter(pk=key.application_id)
    for application in row:
        uses = [application.revoked_key_used_at, key.last_used_at]
        application.revoked_key_used_at = max(filter(None, uses), default=None)
        application.revoked_keys += 1
        application.save(update_fields=["revoked_key_used_at", "revoked_keys"])
    ApplicationKey.objects.filter(pk=key.pk).delete()


def set_disabled(application: Application, disabled: bool) -> bool:
    """Stop its keys and its players' tokens, or let them work again. Returns whether it changed."""
    other = Application.objects.filter(pk=application.pk).exclude(is_disabled=disabled)
    return bool(other.update(is_disabled=disabled))
