"""The errors that services raise. `kosynka.http.handlers` turns them into problem documents."""


class ServiceError(Exception):
    """A request that a service refuses. Its text is for the user, in the active language."""


class NotFoundError(ServiceError):
    """The object does not exist, or the caller may not know that it does."""


class ForbiddenError(ServiceError):
    """The caller may not do this."""


class InvalidError(ServiceError):
    """One field of the input is wrong, in a way that only the stored data shows."""

    def __init__(self, field: str, *messages: str) -> None:
        super().__init__(" ".join(messages))
        self.field, self.messages = field, list(messages)


class BusyError(ServiceError):
    """The work cannot be done now, but a retry may succeed."""
