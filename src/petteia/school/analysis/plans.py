"""A run of moves as a sentence, from one seat's view alone."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from random import Random

from petteia.bots.planning import Run, follow
from petteia.bots.rollouts import Simulator
from petteia.engine import IllegalMove, Label, View
from petteia.engine.move import normal
from petteia.engine.strategy import position
from petteia.engine.words import TOKEN, plain


def foreseeable(view: View, texts: Sequence[str]) -> Run:
    """The moves up to the first whose outcome the seat cannot foresee. They must be legal."""
    game, seat = view.sample(Random(0)), view.viewer
    moves: Run = ()
    for text in texts:
        if (refusal := game.view(seat).refusal(text)) is not None:
            raise IllegalMove(plain(refusal.reason), refusal.rule)
        moves += (position(game).box.by_text[normal(text)],)
        if not follow(game, seat, moves[-1:]) or seat not in game.to_move:
            break
    return moves


def labels_of(view: View, moves: Sequence[str]) -> list[Label]:
    """With the moves that they force, and without those that only pass."""
    labels, rest = [], list(moves)
    now: View | None = view
    while now is not None and (question := now.question):
        if now.forced and now is not view:
            move = str(now.legal_moves()[0])
        elif rest and rest[0] in now.legal_moves():
            move = rest.pop(0)
        else:
            break
        if move != question.pass_move or now is view:
            label = now.label_parts(move)
            # A sealed pick does nothing yet, so only its detail says what it is for.
            telling = label.detail and (now.state.picks or len(moves) == 1)
            labels.append(Label(f"{label.name} ({label.detail})") if telling else label)
        now = now.after(move, play_forced=False)
    return labels


def sentence_of(labels: Sequence[Label]) -> str:
    """Such as "Play Senator, buy Smith, then buy Mason", with no full stop."""
    runs = [(name, len(list(same))) for name, same in groupby(label.name for label in labels)]
    parts = [name if times == 1 else f"{name} (×{times})" for name, times in runs]
    parts[1:] = map(uncapitalised, parts[1:])
    return ", then ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))


def uncapitalised(words: str) -> str:
    return words[:1].lower() + words[1:]


def places_of(labels: Sequence[Label]) -> tuple[str, ...]:
    tokens = (token for label in labels for token in TOKEN.finditer(label.text))
    return tuple(dict.fromkeys(token[2] for token in tokens if token[1] == "at"))


def is_whole(view: View, moves: Sequence[str]) -> bool:
    """Whether legal moves make a plan: the turn is over, at rest, or past what was foreseeable."""
    game, seat = view.sample(Random(0)), view.viewer
    foreseen = follow(game, seat, foreseeable(view, moves))
    return not foreseen or seat not in game.to_move or Simulator(view.info).at_rest(game)
