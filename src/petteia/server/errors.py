"""What keeps the server or one of its commands from starting."""

from petteia.engine import PetteiaError


class ServerError(PetteiaError):
    """A port, a setting, a database or a backup that cannot be used."""


def cause_of(error: BaseException) -> str:
    """The first line of what a database's driver said."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0].rstrip(".")
