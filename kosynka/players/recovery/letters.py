"""The two letters that the service sends, each with a link to the web client."""

import logging
import threading

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils.translation import gettext as _

from kosynka.players.models import Player

logger = logging.getLogger(__name__)

MAX_SENDING = 50  # letters on their way, in each process
_sending = threading.BoundedSemaphore(MAX_SENDING)


def send_confirmation(player: Player, address: str, code: str) -> None:
    text = _("Open this link to add your address to the Kosynka account “%s”:")
    subject = _("Confirm your address for Kosynka")
    _send(address, subject, text % player.username, f"confirm-email&code={code}")


def send_reset(player: Player, code: str) -> None:
    text = _("Open this link to choose a new password for the Kosynka account “%s”:")
    subject = _("A new password for Kosynka")
    _send(player.email, subject, text % player.username, f"reset-password&code={code}")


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
