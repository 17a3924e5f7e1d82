"""What keeps the server or one of its commands from starting."""

from petteia.engine import PetteiaError


class ServerError(PetteiaError):
    """A port, a setting, a database or a backup that cannot be used."""
