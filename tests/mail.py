"""A real SMTP server on loopback, which keeps the letters that it gets."""

import email
import email.policy
import re
from dataclasses import dataclass
from queue import Queue

import pytest
from aiosmtpd.controller import Controller

from tests.postgres import free_port

SENDER = "Kosynka <cards@example.org>"


@dataclass
class Letter:
    to: str
    subject: str
    text: str

    @property
    def link(self):
        (link,) = re.findall(r"^https?://\S+", self.text, re.M)
        return link

    @property
    def code(self):
        return self.link.partition("code=")[2]


class Mailbox:
    def __init__(self, **options):
        self.port, self._letters = free_port(), Queue()
        self.server = Controller(self, "127.0.0.1", self.port, server_hostname="mail", **options)

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        (to,) = envelope.rcpt_tos
        self._letters.put(Letter(to, message["Subject"].strip(), message.get_content()))
        return "250 OK"

    def next_letter(self):
        return self._letters.get(timeout=20)

    def is_empty(self):
        return self._letters.empty()

    def environment(self, public_url):
        """The variables that make a real server send its letters here."""
        return {
            "KOSYNKA_SMTP_URL": f"smtp://127.0.0.1:{self.port}",
            "KOSYNKA_MAIL_FROM": SENDER,
            "KOSYNKA_PUBLIC_URL": public_url,
        }


@pytest.fixture
def mailbox(settings):
    """The service in this process sends its letters here too."""
    box = Mailbox()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", box.port
    settings.DEFAULT_FROM_EMAIL, settings.KOSYNKA_PUBLIC_URL = SENDER, "https://cards.example.org"
    settings.KOSYNKA_EMAIL_ENABLED = True
    box.server.start()
    yield box
    box.server.stop()
