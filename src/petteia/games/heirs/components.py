"""The schema of a component set."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from petteia.engine.schema import (
    Fault,
    Id,
    Link,
    Name,
    Path,
    Section,
    Unique,
    keys_of,
    nearest,
    require,
    words,
)
from petteia.engine.words import listed

Small = Annotated[int, Meta(ge=0, le=12)]
Positive = Annotated[int, Meta(ge=1, le=12)]
Seats = Annotated[str, Meta(pattern=r"^[2-6]\Z", description="a seat count from 2 to 6")]
Territory = Annotated[str, Meta(pattern=r"^[A-Z][0-9]{1,2}\Z", description="a tile such as P1")]
GridRow = Annotated[
    str,
    Meta(
        pattern=r"^( *(~~|\.\.|[A-Z][0-9]{1,2})( |\Z)){1,12}\Z",
        description="a row of up to 12 tiles, each ~~, .. or a name such as P1",
    ),
]
Colour = Literal["military", "diplomatic", "cultural", "economic"]
Cost = dict[Colour, Small]
Counter = Literal["officials", "tyrants", "agents", "cards", "bank", "monument", "leader"]
Trigger = Literal[
    "action",
    "passive",
    "sword",
    "shield",
    "special_contention",
    "special_support",
    "special_turn",
    "on_passage",
    "on_trade",
    "on_win",
    "on_consolidate",
    "drawn",
]

_IN_CONTENTION = {"sword", "shield", "special_contention"}
_CHOSEN = {"action", "special_support", "special_turn", *_IN_CONTENTION}
_ACTIVE = {"on_passage", "on_trade", "on_win", "on_consolidate", "drawn", *_CHOSEN}
_OWN_TURN = {"action", "special_turn"}
_DISTRICTS = {"source", "owned", "controlled", "foreign"}
_RIVALS = {"foreign", "polis"}
_ANYWHERE = {"contest", *_DISTRICTS, *_RIVALS}


class Word(NamedTuple):
    """An effect word (ABI-9): its keys, and the triggers and targets that it works with."""

    meaning: str
    needs: str
    triggers: set[str]
    targets: set[str] = _ANYWHERE
    optional: str = ""


VOCABULARY = {
    "gain": Word("gain influence", "colour n", _ACTIVE),
    "lose": Word("discard influence from a bank", "who n", _ACTIVE),
    "draw": Word("draw cards", "deck n", _ACTIVE),
    "discard": Word("a rival discards cards", "n", _OWN_TURN, _RIVALS),
    "glory": Word("take glory", "n", _ACTIVE),
    "hand_limit": Word("change your hand limit this turn", "n", _ACTIVE),
    "threshold": Word(
        "change your support threshold",
        "n",
        {"passive", "special_support", "drawn"},
        optional="per div",
    ),
    "power": Word("change a side's power", "n", {"passive", *_IN_CONTENTION}, optional="side"),
    "limit": Word("change your limit in a contention", "n", {"passive"}),
    "price": Word("change what Develop or Expand costs", "ability colour n", {"passive"}),
    "stock": Word("add influence to a store", "n", _ACTIVE, _DISTRICTS),
    "seize": Word("take influence from a store", "n", _OWN_TURN, {"foreign"}),
    "raze": Word("discard a tradesman", "", _OWN_TURN, {"foreign"}),
    "quell": Word("remove a revolt", "", _OWN_TURN, _DISTRICTS),
    "expel": Word("remove a treasurer or precept", "", _OWN_TURN, {"controlled"}),
    "passage": Word("have every rival's passage this turn", "", _OWN_TURN),
    "truce": Word("swap truce tokens", "", _OWN_TURN, _RIVALS),
    "contest": Word("start a contention, with n more power", "kind", {"action"}, {"contest"}, "n"),
    "support_roll": Word("make a support roll", "", {"drawn"}),
    "tranquility": Word("tranquility reigns until your next turn", "", {"drawn"}),
}
_SIGNED = {"hand_limit", "threshold", "power", "limit", "price"}


class Credited(Section, frozen=True, kw_only=True):
    published: tuple[str, ...] = ()  # what is the publisher's; all else is our stand-in


class Effect(Section, frozen=True):
    do: Id
    n: Annotated[int, Meta(ge=-12, le=12)] = 0
    colour: Colour | Literal["any"] | None = None
    who: Literal["self", "victim"] | None = None
    deck: Literal["development", "any_event"] | None = None
    per: Counter | None = None
    div: Positive = 1
    side: Literal["opposing"] | None = None
    ability: Literal["develop", "expand"] | None = None
    kind: Literal["tribute", "league", "insurrection", "campaign"] | None = None

    def __post_init__(self) -> None:
        word = VOCABULARY.get(self.do)
        if word is None:
            known = f"; use {listed(map(repr, sorted(VOCABULARY)), 'or')}"
            raise Fault(("do",), f"there is no effect {self.do!r}{known}")
        for key in word.needs.split():
            require(getattr(self, key), (), f"the effect {self.do} needs `{key}`")
        for key in ("n", "colour", "who", "deck", "per", "side", "ability", "kind"):
            taken = key in f"{word.needs} {word.optional}".split()
            require(taken or not getattr(self, key), (key,), f"{self.do} takes no `{key}`")
        require(self.div == 1 or self.per, ("div",), "it needs a counter in `per` to divide")
        require(self.n >= 0 or self.do in _SIGNED, ("n",), f"{self.do} cannot be negative")
        named = self.do != "price" or self.colour != "any"
        require(named, ("colour",), "a price changes in one named colour")


class Ability(Credited, frozen=True, kw_only=True):
    name: Name
    trigger: Trigger
    effects: Annotated[tuple[Effect, ...], Meta(min_length=1, max_length=6)]
    cost: dict[Colour | Literal["any"], Small] = {}
    target: Literal["source", "owned", "controlled", "foreign", "polis", "contest"] = "source"
    connection: bool = False
    when: Annotated[tuple[Colour | Literal["here", "home"], ...], Meta(max_length=200)] = ()

    def __post_init__(self) -> None:
        if self.trigger not in _CHOSEN and (self.cost or self.target != "source"):
            raise Fault((), f"{self.name} is not chosen, so it can have no cost or target")
        if self.when and self.trigger not in {"passive", "on_win", *_IN_CONTENTION}:
            raise Fault((), f"{self.name} is never used in a contention, so it has no `when`")
        contests = [effect.do == "contest" for effect in self.effects]
        if contests[0] != (self.target == "contest") or any(contests[1:]):
            raise Fault((), f"{self.name} must both target a contest and begin with it, or neither")
        if contests[0] and not isinstance(self, Event):
            raise Fault((), f"{self.name} starts a contention, which only an event can")
        for i, effect in enumerate(self.effects):
            word = VOCABULARY["discard" if effect.who == "victim" else effect.do]  # as hostile
            for key, suited in (("trigger", word.triggers), ("target", word.targets)):
                fault = f"{effect.do} does not suit this {key}; it needs {_either(suited)}"
                require(getattr(self, key) in suited, ("effects", i), fault)


class Event(Ability, frozen=True, kw_only=True):
    id: Id
    deck: Colour
    copies: Positive

    def __post_init__(self) -> None:
        Ability.__post_init__(self)
        if self.trigger not in _CHOSEN:
            raise Fault(("trigger",), f"an event needs {_either(_CHOSEN)}, or it is never played")


class Adversity(Ability, frozen=True, kw_only=True):
    id: Id
    copies: Positive

    def __post_init__(self) -> None:
        Ability.__post_init__(self)
        if self.trigger != "drawn":
            raise Fault(("trigger",), "an adversity needs drawn")


class Polis(Credited, frozen=True):
    id: Id
    name: Name
    focus: Annotated[list[Colour], Meta(max_length=2)]
    advantages: Annotated[list[Ability], Meta(max_length=4)]
    disadvantages: Annotated[list[Ability], Meta(max_length=4)]

    def __post_init__(self) -> None:
        for key in ("advantages", "disadvantages"):
            for i, ability in enumerate(getattr(self, key)):
                if ability.trigger in ("action", "drawn"):
                    raise Fault((key, i), f"a polis cannot have the trigger {ability.trigger}")


class Tradesman(Credited, frozen=True):
    id: Id
    name: Name
    numbers: Annotated[list[Positive], Meta(min_length=1, max_length=12)]
    cost: Cost


class Building(Tradesman, frozen=True):
    type: Colour | Literal["special"]
    top: Ability
    local: Ability

    def __post_init__(self) -> None:
        if self.local.trigger != "action" or self.top.trigger in ("action", "drawn"):
            raise Fault((), "it needs a local action, and an upper ability that is none")


class Monument(Credited, frozen=True):
    id: Id
    name: Name
    cost: Cost
    objective: Counter


class Constants(Credited, frozen=True):
    start_bank: Cost
    bank_cap: Positive
    officials: Positive
    district_cards: Annotated[int, Meta(ge=2, le=12)]  # a tradesman needs a building above it
    hand_limit: Small
    activation_tokens: Small
    threshold_max: Small
    winners: dict[Seats, Annotated[int, Meta(ge=1, le=3)]]


class Opening(Credited, frozen=True):
    map_building_number: Positive
    hand_building_number: Positive
    hand_buildings: Small
    hand_tradesman_number: Positive
    neutral_building: Annotated[
        str, Meta(pattern=r"^[a-z0-9_-]{1,33}\Z", description="a card's id")
    ]
    top_adversity: Id


class Dice(Credited, frozen=True):
    black: Positive
    red: Positive


class GloryPool(Credited, frozen=True):
    by_players: dict[Seats, Annotated[int, Meta(ge=1, le=1000)]]


class Layout(Credited, frozen=True):
    """Rows of tiles, split on spaces: "~~" is sea, ".." is no tile, and all else names land."""

    players: list[Annotated[int, Meta(ge=2, le=6)]]
    starts: Annotated[list[Territory], Meta(max_length=6)]
    grid: Annotated[list[GridRow], Meta(min_length=1, max_length=12)]
    names: Annotated[dict[Territory, Annotated[str, words(12)]], Meta(max_length=144)] = {}


class Components(Credited, frozen=True):
    constants: Constants
    setup: Opening
    dice: Dice
    glory_pool: GloryPool
    layout: Annotated[list[Layout], Meta(min_length=1, max_length=5)]
    polis: Annotated[list[Polis], Meta(min_length=6, max_length=20)]
    building: Annotated[list[Building], Meta(max_length=40)]
    tradesman: Annotated[list[Tradesman], Meta(max_length=40)]
    monument: Annotated[list[Monument], Meta(max_length=10)]
    event: Annotated[list[Event], Meta(max_length=80)]
    adversity: Annotated[list[Adversity], Meta(max_length=40)]


TIES = (
    Unique("polis.*.id"),
    Unique("monument.*.id"),
    Unique("building.*.id", "tradesman.*.id"),
    Unique("event.*.id", "adversity.*.id"),
    Unique("layout.$.starts.*"),
    Link("setup.top_adversity", "adversity.*.id"),
)


def _either(choices: set[str]) -> str:
    return listed(sorted(choices), "or")


def glossary() -> list[str]:
    lines = ['Effects, written { do = "WORD", KEY = VALUE }. A key in brackets is optional.']
    for name, word in VOCABULARY.items():
        keys = [*word.needs.split(), *(f"[{key}]" for key in word.optional.split())]
        lines.append(f"  {name}: {word.meaning}. Keys: {', '.join(keys) or 'none'}.")
        aimed = "" if word.targets == _ANYWHERE else f" Target: {_either(word.targets)}."
        lines.append(f"    Trigger: {_either(word.triggers)}.{aimed}")
    return [
        *lines,
        *keys_of("An effect", Effect, "do"),
        *keys_of("An ability", Ability, "published"),
        "",
        'A [[layout]] can name its territories: names = { P1 = "Ida", L1 = "Nemea" }.',
        "Without that, our own grids have our names, and any other goes by its tiles.",
    ]


def _abilities(data: Components) -> Iterator[tuple[Path, Ability]]:
    for i, polis in enumerate(data.polis):
        for key in ("advantages", "disadvantages"):
            yield from ((("polis", i, key, j), one) for j, one in enumerate(getattr(polis, key)))
    for i, building in enumerate(data.building):
        yield ("building", i, "top"), building.top
        yield ("building", i, "local"), building.local
    for key in ("event", "adversity"):
        yield from (((key, i), card) for i, card in enumerate(getattr(data, key)))


def check(data: Components) -> None:
    by_name: dict[str, Ability] = {}
    for path, ability in _abilities(data):  # ABI-2: copies with one name are one ability
        same = by_name.setdefault(ability.name, ability) == ability
        require(same, path, f"two different abilities are called {ability.name}")
    cards = [f"{each.id}-{number}" for each in data.building for number in each.numbers]
    if (card := data.setup.neutral_building) not in cards:
        fault = f"{card!r} is not a building card{nearest(card, cards)}"
        raise Fault(("setup", "neutral_building"), fault)
    for at, layout in enumerate(data.layout):
        land: list[str] = []
        for row, line in enumerate(layout.grid):
            for tile in line.split():
                if tile in land:
                    raise Fault(("layout", at, "grid", row), f"{tile!r} is used twice")
                land += [tile] * tile[0].isalpha()
        for tile in layout.names:
            require(tile in land, ("layout", at, "names", tile), "this tile is not on the grid")
        for i, start in enumerate(layout.starts):
            if start not in land:
                fault = f"{start!r} is not on the grid{nearest(start, land)}"
                raise Fault(("layout", at, "starts", i), fault)
