"""The schema of components.toml."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from petteia.engine.schema import Fault, Id, Link, Name, Unique, nearest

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

# ABI-9. By effect: the parameters it needs, and the triggers and targets that give it a meaning.
VOCABULARY: dict[str, tuple[tuple[str, ...], set[str], set[str]]] = {
    "gain": (("colour", "n"), _ACTIVE, _ANYWHERE),
    "lose": (("who", "n"), _ACTIVE, _ANYWHERE),
    "draw": (("deck", "n"), _ACTIVE, _ANYWHERE),
    "discard": (("n",), _OWN_TURN, _RIVALS),
    "glory": (("n",), _ACTIVE, _ANYWHERE),
    "hand_limit": (("n",), _ACTIVE, _ANYWHERE),
    "threshold": (("n",), {"passive", "special_support", "drawn"}, _ANYWHERE),
    "power": (("n",), {"passive", *_IN_CONTENTION}, _ANYWHERE),
    "limit": (("n",), {"passive"}, _ANYWHERE),
    "price": (("ability", "colour", "n"), {"passive"}, _ANYWHERE),
    "stock": (("n",), _ACTIVE, _DISTRICTS),
    "seize": (("n",), _OWN_TURN, {"foreign"}),
    "raze": ((), _OWN_TURN, {"foreign"}),
    "quell": ((), _OWN_TURN, _DISTRICTS),
    "expel": ((), _OWN_TURN, {"controlled"}),
    "passage": ((), _OWN_TURN, _ANYWHERE),
    "truce": ((), _OWN_TURN, _RIVALS),
    "contest": (("kind",), {"action"}, {"contest"}),
    "support_roll": ((), {"drawn"}, _ANYWHERE),
    "tranquility": ((), {"drawn"}, _ANYWHERE),
}
_OPTIONAL: dict[str, tuple[str, ...]] = {
    "threshold": ("per",),
    "power": ("side",),
    "contest": ("n",),
}
_SIGNED = {"hand_limit", "threshold", "power", "limit", "price"}


class Table(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    published: tuple[str, ...] = ()  # what is the publisher's; all else is our stand-in


class Effect(Struct, frozen=True, forbid_unknown_fields=True):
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
        if self.do not in VOCABULARY:
            raise ValueError(f"there is no effect {self.do!r}{nearest(self.do, VOCABULARY)}")
        for name in VOCABULARY[self.do][0]:
            if not getattr(self, name):
                raise ValueError(f"the effect {self.do} needs `{name}`")
        allowed = VOCABULARY[self.do][0] + _OPTIONAL.get(self.do, ())
        for name in ("n", "colour", "who", "deck", "per", "side", "ability", "kind"):
            if getattr(self, name) and name not in allowed:
                raise ValueError(f"the effect {self.do} takes no `{name}`")
        if self.div != 1 and self.per is None:
            raise ValueError("`div` needs a counter in `per` to divide")
        if self.n < 0 and self.do not in _SIGNED:
            raise ValueError(f"the effect {self.do} cannot be negative")
        if self.do == "price" and self.colour == "any":
            raise ValueError("a price changes in one named colour")


class Ability(Table, frozen=True, kw_only=True):
    name: Name
    trigger: Trigger
    effects: Annotated[tuple[Effect, ...], Meta(min_length=1, max_length=6)]
    cost: dict[Colour | Literal["any"], Small] = {}
    target: Literal["source", "owned", "controlled", "foreign", "polis", "contest"] = "source"
    connection: bool = False
    when: tuple[Colour | Literal["here", "home"], ...] = ()

    def __post_init__(self) -> None:
        if self.trigger not in _CHOSEN and (self.cost or self.target != "source"):
            raise ValueError(f"{self.name} is not chosen, so it can have no cost or target")
        if self.when and self.trigger not in {"passive", "on_win", *_IN_CONTENTION}:
            raise ValueError(f"{self.name} is never used in a contention, so it has no `when`")
        contests = [effect.do == "contest" for effect in self.effects]
        if contests[0] != (self.target == "contest") or any(contests[1:]):
            raise ValueError(
                f"{self.name} must both target a contest and begin with it, or neither"
            )
        if contests[0] and not isinstance(self, Event):
            raise ValueError(f"{self.name} starts a contention, which only an event can")
        for effect in self.effects:
            _, triggers, targets = VOCABULARY[effect.do]
            if effect.who == "victim":
                triggers, targets = _OWN_TURN, _RIVALS
            if self.trigger not in triggers or self.target not in targets:
                raise ValueError(f"{effect.do} does not suit the trigger or target of {self.name}")


class Event(Ability, frozen=True, kw_only=True):
    id: Id
    deck: Colour
    copies: Positive

    def __post_init__(self) -> None:
        Ability.__post_init__(self)
        if self.trigger not in _CHOSEN:
            raise ValueError(f"the event {self.name} could never be played")


class Adversity(Ability, frozen=True, kw_only=True):
    id: Id
    copies: Positive

    def __post_init__(self) -> None:
        Ability.__post_init__(self)
        if self.trigger != "drawn":
            raise ValueError(f"the adversity {self.name} needs the trigger `drawn`")


class Polis(Table, frozen=True):
    id: Id
    name: Name
    focus: Annotated[list[Colour], Meta(max_length=2)]
    advantages: Annotated[list[Ability], Meta(max_length=4)]
    disadvantages: Annotated[list[Ability], Meta(max_length=4)]


class Tradesman(Table, frozen=True):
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
            raise ValueError(f"{self.name} needs a local action, and an upper ability that is none")


class Monument(Table, frozen=True):
    id: Id
    name: Name
    cost: Cost
    objective: Counter


class Constants(Table, frozen=True):
    start_bank: Cost
    bank_cap: Positive
    officials: Positive
    district_cards: Annotated[int, Meta(ge=2, le=12)]  # a tradesman needs a building above it
    hand_limit: Small
    activation_tokens: Small
    threshold_max: Small
    winners: dict[Seats, Annotated[int, Meta(ge=1, le=3)]]


class Opening(Table, frozen=True):
    map_building_number: Positive
    hand_building_number: Positive
    hand_buildings: Small
    hand_tradesman_number: Positive
    neutral_building: Annotated[
        str, Meta(pattern=r"^[a-z0-9_-]{1,33}\Z", description="a card's id")
    ]
    top_adversity: Id


class Dice(Table, frozen=True):
    black: Positive
    red: Positive


class GloryPool(Table, frozen=True):
    by_players: dict[Seats, Annotated[int, Meta(ge=1, le=1000)]]


class Layout(Table, frozen=True):
    """Rows of tiles, split on spaces: "~~" is sea, ".." is no tile, and all else names land."""

    players: list[Annotated[int, Meta(ge=2, le=6)]]
    starts: Annotated[list[Territory], Meta(max_length=6)]
    grid: Annotated[list[GridRow], Meta(min_length=1, max_length=12)]


class Components(Table, frozen=True):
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


def check(data: Components) -> None:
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
        for i, start in enumerate(layout.starts):
            if start not in land:
                fault = f"{start!r} is not on the grid{nearest(start, land)}"
                raise Fault(("layout", at, "starts", i), fault)
