"""A question that is put whatever the seat holds must not tell by how long it lasts."""

from __future__ import annotations

from dataclasses import dataclass

from petteia.server.clock import Clock

SECONDS = 3.0
LONGER = 15.0  # what asking for longer leaves on the clock
LONGEST = 120.0


@dataclass
class Window:
    """In live play, no answer lands before it closes, and a standing order's lands just then."""

    seat: int
    prompt: str | None
    number: int  # of moves made before it
    clock: Clock
    opened: float | None = None  # None until every screen has caught up with it
    closes: float = 0.0
    extensions: int = 0
    answered: bool = False  # a person's answer is being held

    def open(self) -> None:
        if self.opened is None:
            self.opened = self.clock.now()
            self.closes = self.opened + SECONDS

    def extend(self) -> None:
        self.open()
        assert self.opened is not None
        self.extensions += 1
        self.closes = min(self.clock.now() + LONGER, self.opened + LONGEST)

    @property
    def left(self) -> float:
        return SECONDS if self.opened is None else max(0.0, self.closes - self.clock.now())

    async def closed(self) -> None:
        self.open()
        while self.left > 0:
            await self.clock.sleep(self.left)
