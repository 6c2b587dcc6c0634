class MemoryAdminError(Exception):
    """Every error that this package raises."""


class BadArgument(MemoryAdminError, ValueError):
    """Nothing was sent, because an argument cannot be."""


class Unavailable(MemoryAdminError):
    """The server is down, busy or slow. A write may have been made, unless this is an `Unreachable`."""


class Unreachable(Unavailable):
    """Nothing was sent, so the call is safe to make again."""


class BadAnswer(MemoryAdminError):
    """Something answered, but not as the API does."""


class Refused(MemoryAdminError):
    """The server will not do this. The message names the cause."""

    def __init__(self, detail: str, status: int = 400) -> None:
        super().__init__(detail)
        self.status = status


class NotFound(Refused):
    pass


class Conflict(Refused):
    pass
