"""Other people's bots: `module:Class:key=value`, a class, or an object with `choose(view)`."""

from __future__ import annotations

import ast
import inspect
import operator
import re
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple, SupportsIndex

from petteia.bots.players import Bot
from petteia.engine import BaseBox, IllegalMove, Move, SetupError, View
from petteia.engine.errors import quoted
from petteia.engine.move import normal

_ARGUMENT = re.compile(r":\s*([^\W\d]\w*)\s*=")
_WORDS = {"true": True, "false": False, "none": None}


class ClassName(NamedTuple):
    module: str
    attribute: str
    arguments: dict[str, Any]


class OutsideBot(Bot):
    """Asks `player`, which may answer with a move, its text or its action number."""

    def __init__(self, player: Any) -> None:
        super().__init__()
        self.player = player

    def choose(self, view: View) -> Move:
        answer = self.player.choose(view)
        box: BaseBox = view.state.box
        if isinstance(answer, str):
            return box.by_text.get(normal(answer), Move(answer))  # the game refuses other text
        try:
            number = -1 if isinstance(answer, bool) else operator.index(answer)
        except TypeError:
            number = -1
        if not 0 <= number < len(box.actions):
            allowed = f"a move or an action from 0 to {len(box.actions) - 1}"
            raise IllegalMove(f"A bot answers with {allowed}, not {quoted(answer)}")
        return box.actions[number]


def parse(name: str) -> ClassName | None:
    """The parts of a name like `my_bots:Greedy:depth=2`. `hard:200` has none."""
    head, *pairs = _ARGUMENT.split(name)
    module, _, attribute = (part.strip() for part in head.rpartition(":"))
    if not (module and attribute.isidentifier()):
        return None
    arguments = {key: _value(text) for key, text in zip(pairs[::2], pairs[1::2], strict=True)}
    return ClassName(module.removesuffix(".py"), attribute, arguments)


def named_factory(name: ClassName) -> Callable[..., Bot]:
    """It holds only the name, so that a worker imports the class for itself."""
    _arguments(_class_of(name), name.arguments, None)
    return partial(_named_bot, name)


def object_factory(given: object) -> Callable[..., Bot]:
    """A class is built for each game. An instance is used as it is."""
    if not _can_choose(given):
        raise SetupError(f"A bot is a name or has a choose(view) method; {quoted(given)} has none.")
    if isinstance(given, type):
        _arguments(given, {}, None)
    return partial(_object_bot, given)


def _named_bot(name: ClassName, seed: SupportsIndex | None = None) -> Bot:
    kind = _class_of(name)
    return OutsideBot(kind(**_arguments(kind, name.arguments, seed)))


def _object_bot(given: Any, seed: SupportsIndex | None = None) -> Bot:
    return OutsideBot(given(**_arguments(given, {}, seed)) if isinstance(given, type) else given)


def _arguments(kind: Any, given: dict[str, Any], seed: SupportsIndex | None) -> dict[str, Any]:
    """The class's arguments, with `seed` if it takes one."""
    signature = inspect.signature(kind)
    seeded = any(p.name == "seed" or p.kind is p.VAR_KEYWORD for p in signature.parameters.values())
    arguments = {"seed": None if seed is None else operator.index(seed)} if seeded else {}
    try:
        signature.bind(**arguments | given)
    except TypeError as error:
        raise SetupError(f"The bot {kind.__name__} cannot be built: {error}.") from None
    return arguments | given


def _class_of(name: ClassName) -> Any:
    try:
        module = import_module(name.module)
    except Exception as error:  # it is somebody else's code
        bot, cause = f"{name.module}:{name.attribute}", f"{type(error).__name__}: {error}"
        words = f"Cannot import {quoted(name.module)} for the bot {bot} ({cause})."
        raise SetupError(words) from error
    kind = getattr(module, name.attribute, None)
    if not (callable(kind) and _can_choose(kind)):
        wanted = f"class {quoted(name.attribute)} with a choose(view) method"
        raise SetupError(f"{name.module} has no {wanted}.")
    return kind


def _can_choose(thing: object) -> bool:
    return callable(getattr(thing, "choose", None))


def _value(text: str) -> Any:
    """A number, true, false or none. Anything else, or anything in quotes, is text."""
    text = text.strip()
    if text.casefold() in _WORDS:
        return _WORDS[text.casefold()]
    try:
        value = ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return text
    return value if isinstance(value, int | float | str) else text
