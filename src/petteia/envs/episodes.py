"""What the three adapters agree on: deals, action numbers and pictures."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from petteia import catalogue
from petteia.engine import Game, GameInfo, IllegalMove, SetupError
from petteia.engine.errors import quoted
from petteia.engine.info import whole_number
from petteia.engine.record import checked_seed
from petteia.engine.words import plain
from petteia.envs.encoding import can_observe

RENDER_MODES = ["ansi", "html", "human"]
LOG_LINES = 12


class Seeds:
    """The seeds of successive games. The first is the seed itself, as `petteia.new` takes it.

    Without a seed it holds nothing and draws None, so that copies do not deal alike.
    """

    def __init__(self, seed: Any = None) -> None:
        self.coming = None if seed is None else checked_seed(seed)

    def draw(self) -> int | None:
        seed = self.coming
        if seed is not None:
            self.coming = int.from_bytes(sha256(b"next:%d" % seed).digest()[:16], "little")
        return seed


def observable_games() -> dict[str, GameInfo]:
    return {name: info for name, info in catalogue.games().items() if can_observe(info)}


def move_of(actions: Sequence[str], action: Any) -> str:
    """The move for an action number. Move text is let through."""
    if isinstance(action, str):
        return action
    try:
        number = operator.index(action)
    except TypeError:
        number = -1
    if not 0 <= number < len(actions):
        raise IllegalMove(f"An action is from 0 to {len(actions) - 1}, not {quoted(action)}")
    return actions[number]


def final_info(game: Game, seat: int) -> dict[str, Any]:
    result = game.result
    return {"place": result.places[seat], "score": dict(result.scores[seat])} if result else {}


def checked_limit(max_moves: Any) -> int:
    limit = whole_number(max_moves, "max_moves")
    if limit < 1:
        raise SetupError(f"max_moves must be at least 1, not {limit}.")
    return limit


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise SetupError(f"render_mode must be one of {RENDER_MODES}, not {quoted(mode)}.")
    return mode


def rendered(game: Game, seat: int | None, mode: str | None) -> str | None:
    """What one seat, or a spectator, sees: the drawn table as a page, or the log and prompt."""
    if mode is None:
        return None
    view = game.view(seat)
    if mode == "html":
        from petteia.screen.notebook import still_page  # Jinja2 loads only when something is drawn

        return str(still_page(view))
    question = view.question
    status = question.text if question else plain(view.waiting) or "The game is over."
    text = "\n".join([*map(str, game.log(seat)[-LOG_LINES:]), f"> {status}"])
    if mode == "ansi":
        return text
    print(text, end="\n\n")
    return None
