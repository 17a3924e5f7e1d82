"""What the server refuses, and what keeps it from starting."""

from petteia.engine import PetteiaError

NO_TABLE = "There is no such table; it may have been deleted."


class Refused(Exception):
    """Becomes a response of `status` with a JSON `reason`."""

    def __init__(self, status: int, reason: str, retry_after: int | None = None) -> None:
        super().__init__(reason)
        self.status = status
        self.reason = reason
        self.retry_after = retry_after

    def headers(self) -> dict[str, str]:
        if self.status == 401:
            return {"WWW-Authenticate": "Bearer"}
        return {} if self.retry_after is None else {"Retry-After": str(self.retry_after)}


class ServerError(PetteiaError):
    """A port, a setting, a database or a backup that cannot be used."""
