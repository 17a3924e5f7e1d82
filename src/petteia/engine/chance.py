"""A counter-based random generator on SHAKE-256, which gives the same on every Python."""

from __future__ import annotations

from collections.abc import Iterable
from hashlib import sha256, shake_256
from typing import TypeVar

from petteia.engine.audience import EVERYONE
from petteia.engine.fields import Plain

T = TypeVar("T")


class Chance(Plain):
    """One game's random generator. It also notes who was shown a secret, which closes undo."""

    def __init__(self, key: bytes, used: int = 0) -> None:
        self.key = key
        self.used = used
        self.shown = 0  # who has been shown a secret since the current move began

    def below(self, limit: int) -> int:
        """A number from 0 to `limit` - 1."""
        return int.from_bytes(self._next(8), "little") % limit

    def die(self, faces: int) -> int:
        return self.below(faces) + 1

    def shuffled(self, things: Iterable[T]) -> list[T]:
        order = list(things)
        noise = self._next(8 * len(order))
        for i in range(len(order) - 1, 0, -1):
            j = int.from_bytes(noise[8 * i : 8 * i + 8], "little") % (i + 1)
            order[i], order[j] = order[j], order[i]
        return order

    def show(self, audience: int = EVERYONE) -> None:
        """Note that `audience` has just seen something that was hidden from it."""
        self.shown |= audience

    def _next(self, size: int) -> bytes:
        self.used += 1
        return shake_256(self.key + self.used.to_bytes(8, "little")).digest(size)


def seeded(seed: int) -> Chance:
    return Chance(sha256(b"petteia:%d" % seed).digest())
