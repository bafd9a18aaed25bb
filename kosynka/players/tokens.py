"""Making and revoking tokens. A prefix tells their kinds, and an application's key, apart."""

import secrets
from datetime import datetime

from kosynka.players.models import Player, Token

PUBLIC_PREFIX, EXTERNAL_PREFIX, KEY_PREFIX = "ksk_", "kse_", "ksa_"


def new_secret(prefix: str) -> str:
    return prefix + secrets.token_urlsafe(32)


def issue_token(player: Player, expires_at: datetime | None = None) -> str:
    """An application's player needs `expires_at`, and nobody else's token expires."""
    token = new_secret(EXTERNAL_PREFIX if player.application_id else PUBLIC_PREFIX)
    Token.objects.create(digest=Token.digest_of(token), player=player, expires_at=expires_at)
    return token


def revoke_token(token: str) -> None:
    Token.objects.filter(digest=Token.digest_of(token)).delete()


def revoke_tokens(player: Player, keep_token: str | None = None) -> int:
    """Sign the player out everywhere, or everywhere else. Returns how many tokens went."""
    return player.tokens.exclude(digest=Token.digest_of(keep_token or "")).delete()[0]
