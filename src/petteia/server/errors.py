"""What the server refuses, and what keeps it from starting."""

from petteia.engine import PetteiaError


class Refused(Exception):
    """Becomes a response of `status` with a JSON `reason`."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status
        self.reason = reason


class ServerError(PetteiaError):
    """A port or a database that cannot be used."""
