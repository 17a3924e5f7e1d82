"""Sets of viewers, as bit masks. A viewer is a seat number or SPECTATOR."""

from typing import Final

SPECTATOR: Final = 15
NOBODY: Final = 0
EVERYONE: Final = (2 << SPECTATOR) - 1


def only(viewer: int) -> int:
    return 1 << viewer


def all_but(audience: int) -> int:
    return EVERYONE & ~audience
