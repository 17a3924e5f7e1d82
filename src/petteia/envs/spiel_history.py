"""A game as OpenSpiel wants it: a tree of immutable nodes, in which chance is explicit.

The engine draws its dice from a keyed hash. Here the outcomes of chance nodes make that key:
`DEAL_NODES` of them before the deal, and one after each move that rolls or shuffles.
"""

from __future__ import annotations

from hashlib import sha256
from random import Random
from typing import Any

from petteia import catalogue
from petteia.engine import Game, IllegalMove, Setup, View
from petteia.engine.strategy import position, rekeyed
from petteia.envs import episodes

OUTCOMES = 256  # of a chance node
DEAL_NODES = 4

# An action; or a seat, or its view, with the seed by which all that it cannot see is redrawn.
Edge = int | tuple[int | View, int]


class Node:
    def __init__(self, setup: Setup, parent: Node | None = None, edge: Edge = 0) -> None:
        self.setup = setup
        self.parent = parent
        self.edge = edge
        self.game: Game | None = parent.game if parent else None  # shared, so never changed
        self.moves: int = parent.moves if parent else 0
        self.first: int = parent.first if parent else -1  # goes first in a secret phase
        self.mover: int | None = None  # the seat whose move led here
        self.rolling: str | None = None  # a move that waits for the next chance outcome
        self.depth: int = parent.depth + 1 if parent else 0
        label = edge if isinstance(edge, int) else ("sample", edge[1])
        self.key: bytes = sha256(parent.key + repr(label).encode()).digest() if parent else b""
        self._recalled: dict[int, tuple[bytes, str]] = {}  # by seat: a digest, and its last view

    @property
    def is_chance(self) -> bool:
        return self.game is None or self.rolling is not None

    @property
    def seat(self) -> int:
        assert self.game is not None
        return self.first if self.first in self.game.to_move else self.game.to_move[0]

    def child(self, action: int) -> Node:
        node = Node(self.setup, self, action)
        if self.is_chance and not 0 <= action < OUTCOMES:
            raise IllegalMove(f"A chance outcome is from 0 to {OUTCOMES - 1}, not {action}")
        if self.game is None:
            if node.depth == DEAL_NODES:
                node.game = rekeyed(catalogue.start(self.setup, int.from_bytes(node.key)), node.key)
        elif self.rolling is not None:
            node.game = rekeyed(self.game, node.key)
            node.game.play(self.seat, self.rolling)
            node.moves += 1
        else:
            move, trial = episodes.move_of(self.game.actions, action), self.game.copy()
            trial.play(self.seat, move)
            node.mover = self.seat
            if position(trial).chance.used == position(self.game).chance.used:
                node.game, node.moves = trial, self.moves + 1
            else:
                node.rolling = str(move)
        return node

    def resampled(self, source: int | View, seed: int) -> Node:
        """With all redrawn that a seat cannot see here, or that a view does not show."""
        if isinstance(source, int) and self.game is None:
            return self
        if isinstance(source, int) and self.rolling is not None:
            raise IllegalMove("A state cannot be resampled while it waits for a chance outcome")
        node = Node(self.setup, self, (source, seed))
        if isinstance(source, View):
            view, node.first = source, source.viewer
        else:
            assert self.game is not None
            view = self.game.view(source)
        node.game = rekeyed(view.sample(Random(seed)), node.key)
        return node

    def recall(self, seat: int) -> str:
        """A digest of all the seat's views, log and moves so far, and then its view."""
        due, node = [], self
        while seat not in node._recalled and node.parent is not None:
            due.append(node)
            node = node.parent
        found = node._recalled.get(seat, (b"", "before the deal"))
        for node in reversed(due):
            found = node._recalled[seat] = node._observed(seat, *found)
        return f"{found[0][:16].hex()} {found[1]}"

    def _observed(self, seat: int, digest: bytes, last: str) -> tuple[bytes, str]:
        """A node that shows the seat nothing new leaves the digest as it was."""
        assert self.parent is not None
        before = self.parent.game
        news = [f"move {self.edge}"] if self.mover == seat else []
        if self.game is not None and self.game is not before:
            seen = self.game.view(seat).to_json()
            if isinstance(self.edge, int):
                mark = None if before is None else before.log_mark()
                news += map(str, self.game.log_since(seat, mark)[0])
                news += [seen] if seen != last else []
            elif self.edge[0] != seat:  # a sample for another seat: this one's past is unknown
                digest = b""
            last = seen
        return sha256(digest + repr(news).encode()).digest() if news else digest, last

    def __deepcopy__(self, memo: object) -> Node:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        edges, node = [], self
        while node.parent is not None:
            edges.append(node.edge)
            node = node.parent
        return _replayed, (self.setup, edges[::-1])


def _replayed(setup: Setup, edges: list[Edge]) -> Node:
    node = Node(setup)
    for edge in edges:
        node = node.child(edge) if isinstance(edge, int) else node.resampled(*edge)
    return node
