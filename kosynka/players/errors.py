"""The errors of the players' services, and the problem code that the API gives each."""

from kosynka.errors import ServiceError
from kosynka.http.handlers import register_code
from kosynka.http.problems import Code


class AccountDeletedError(ServiceError):
    """The player, or their application, was deleted after the request was authenticated."""


class BadCredentialsError(ServiceError):
    """The username or the password is wrong."""


class BannedError(ServiceError):
    """An operator or the application has banned the player."""


class UsernameTakenError(ServiceError):
    """Another player has this name, or one that looks like it."""


class UnknownPlayerError(ServiceError):
    """The application has no player with this external id."""


class GroupFullError(ServiceError):
    """The group would have too many players."""


register_code(AccountDeletedError, Code.UNAUTHENTICATED)
register_code(BadCredentialsError, Code.BAD_CREDENTIALS)
register_code(BannedError, Code.BANNED)
register_code(UsernameTakenError, Code.USERNAME_TAKEN)
register_code(UnknownPlayerError, Code.UNKNOWN_PLAYER)
register_code(GroupFullError, Code.GROUP_FULL)
