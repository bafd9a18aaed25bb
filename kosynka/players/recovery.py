"""Adding an email address to an account, and resetting a password through it.

A letter holds a signed code, and nothing is stored until that code is used. The code includes a
digest of the account's password and `email_version`. Using it changes one of those, so it works
only once.
"""

import logging
import threading
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils.crypto import salted_hmac
from django.utils.encoding import punycode
from django.utils.translation import gettext as _

from kosynka.errors import ForbiddenError, InvalidError
from kosynka.players import passwords, services
from kosynka.players.bans import refuse_banned
from kosynka.players.locking import lock_even_if_deleted
from kosynka.players.models import Player

logger = logging.getLogger(__name__)

CODE_LIFETIME = timedelta(hours=1)
_CONFIRM, _RESET = "confirm email", "reset password"
MAX_SENDING = 50  # letters on their way, in each process
_sending = threading.BoundedSemaphore(MAX_SENDING)


def address_key(address: str) -> str:
    """The same for every spelling of one address. Raises `UnicodeError` for a bad domain."""
    name, _at, domain = address.rpartition("@")
    return f"{name}@{punycode(domain)}".lower()


def check_may_have_email(player: Player) -> None:
    if player.is_guest:
        raise ForbiddenError(_("Only a registered player can do that."))
    if _is_operator(player):
        raise ForbiddenError(_("An operator's password cannot be recovered by email."))


def request_confirmation(player: Player, address: str) -> None:
    """The letter goes out even if another account has the address, so as not to reveal that."""
    code = _make_code(_CONFIRM, player, address)
    text = _("Open this link to add your address to the Kosynka account “%s”:") % player.username
    _send(address, _("Confirm your address for Kosynka"), text, f"confirm-email&code={code}")


def confirm_email(code: str) -> None:
    try:
        with transaction.atomic():
            player, address = _read_code(_CONFIRM, code)
            _store_address(player, address)
    except IntegrityError:
        raise InvalidError("code", _("Another account has this address.")) from None


def remove_email(player: Player) -> bool:
    """It also cancels any link that has been sent. Returns whether there was an address."""
    _store_address(player, "")
    return bool(player.email)


def request_reset(address: str) -> None:
    player = Player.objects.filter(email_key=address_key(address)).first()
    if player and not player.is_banned and not _is_operator(player):
        code = _make_code(_RESET, player, player.email)
        text = _("Open this link to choose a new password for the Kosynka account “%s”:")
        subject = _("A new password for Kosynka")
        _send(player.email, subject, text % player.username, f"reset-password&code={code}")


def confirm_reset(code: str, password: str) -> tuple[Player, str]:
    """Set the password, revoke every token and lift a lockout. Returns the player and a token."""
    with transaction.atomic():
        player, _address = _read_code(_RESET, code)
    passwords.validate_password(password, player.username, "password")
    hashed = passwords.hash_password(password)
    with transaction.atomic():
        player, _address = _read_code(_RESET, code)  # it may have been used during the hashing
        services.store_password(player, hashed, is_reset=True)
        return player, services.issue_token(player)


def _store_address(player: Player, address: str) -> None:
    Player.objects.filter(pk=player.pk).update(
        email=address,
        email_key=address_key(address) if address else None,
        email_version=F("email_version") + 1,
    )


def _make_code(purpose: str, player: Player, address: str) -> str:
    return _signer(purpose).sign_object([player.pk.hex, _state(player), address])


def _read_code(purpose: str, code: str) -> tuple[Player, str]:
    """Check the code, and lock its player. Returns them, and the address that it was sent to."""
    invalid = InvalidError("code", _("This link has expired or has been used. Ask for a new one."))
    try:
        player_id, state, address = _signer(purpose).unsign_object(code, max_age=CODE_LIFETIME)
    except signing.BadSignature:
        raise invalid from None
    player = lock_even_if_deleted(player_id)
    if player is None or player.deleted_at or state != _state(player):
        raise invalid
    check_may_have_email(player)
    refuse_banned(player)
    return player, address


def _state(player: Player) -> str:
    state = f"{player.password} {player.email_version}"
    return salted_hmac("account state", state, algorithm="sha256").hexdigest()[:20]


def _signer(purpose: str) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=purpose, sep=".")  # a colon would be escaped in a link


def _is_operator(player: Player) -> bool:
    return player.is_staff or player.is_superuser


def _send(address: str, subject: str, text: str, fragment: str) -> None:
    """Send from a thread of its own, so that the request never waits for the mail server.

    A wait would hold one of the server's threads, and would show that the address is known.
    """
    # Browsers do not send a fragment to the server, so the code stays out of its logs.
    link = f"{settings.KOSYNKA_PUBLIC_URL}/#{fragment}"
    ending = _("The link works once, for an hour. If you did not ask for it, ignore this letter.")
    headers = {"Auto-Submitted": "auto-generated"}
    letter = EmailMessage(subject, f"{text}\n\n{link}\n\n{ending}\n", to=[address], headers=headers)
    if _sending.acquire(blocking=False):
        threading.Thread(target=_deliver, args=[letter], daemon=True).start()
    else:
        logger.error("A letter was dropped: %d are waiting for the mail server.", MAX_SENDING)


def _deliver(letter: EmailMessage) -> None:
    try:
        letter.send()
    except (OSError, ValueError) as error:
        # The error's own text may quote the address, which must stay out of the log.
        cause = getattr(error, "smtp_code", None) or getattr(error, "strerror", None) or ""
        logger.error("A letter could not be sent: %s %s", type(error).__name__, cause)
    finally:
        _sending.release()
