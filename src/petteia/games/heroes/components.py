"""The schema of a component set."""

from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta

from petteia.engine.schema import Id, Link, Name, Section, Unique, keys_of, require, words

Small = Annotated[int, Meta(ge=0, le=50)]
Positive = Annotated[int, Meta(ge=1, le=50)]
Signed = Annotated[int, Meta(ge=-50, le=50)]
Few = Annotated[int, Meta(ge=1, le=15)]
Pixels = Annotated[int, Meta(ge=0, le=10_000)]
Ids = Annotated[list[Id], Meta(max_length=20)]
PlaceId = Annotated[str, Meta(pattern=r"^[A-Za-z]\w{0,29}\Z", description="an id such as A1")]
PlaceIds = Annotated[list[PlaceId], Meta(max_length=20)]
Point = tuple[Pixels, Pixels]
Resource = Literal["food", "ore", "mana"]
TerrainId = Literal["plains", "forest", "mountain", "swamp", "desert", "capital", "sea"]
Kind = Literal[
    "serf", "warrior", "hero", "sea", "air", "tower", "capital", "troop", "vessel", "unit"
]
Kinds = Annotated[list[Kind], Meta(max_length=10)]
Place = Literal["here", "target", "capital", "adjacent"]
Party = Literal["self", "foe"]
SpellType = Literal["cast", "combat", "interrupt"]
Deed = Literal[
    "recruit", "build", "research", "tax", "march", "sail", "fly", "cast", "follow", "muster"
]
Trigger = Literal[
    "always",
    "turn_end",
    "after_action",
    "spell_resolved",
    "token_resolved",
    "battle_start",
    "battle_end",
    "destroyed",
    "collect",
    "game_end",
]
Op = Literal[
    "strength",
    "damage",
    "speed",
    "discount",
    "limit",
    "trait",
    "gain",
    "lose",
    "steal",
    "vp",
    "draw",
    "discard",
    "spawn",
    "promote",
    "destroy",
    "move",
    "reveal",
    "ready",
    "act",
    "cancel",
    "withdraw",
]
Trait = Literal["desert_pass", "open_sea", "sure_footed", "warded", "win_ties", "silence"]
_COUNTERS = [
    *(f"{whose}:{kind}" for whose in ("own", "enemy", "all") for kind in get_args(Kind)),
    *(f"regions:{terrain}" for terrain in (*get_args(TerrainId), "abroad")),
    *("buildings", "scribed", "kills", "losses"),
]
Counter = Annotated[
    str, Meta(pattern=rf"^({'|'.join(_COUNTERS)})\Z", description="a counter", examples=_COUNTERS)
]


class Word(NamedTuple):
    """An effect word, with its rule and its keys."""

    rule: str
    meaning: str
    needs: str = ""
    optional: str = ""


VOCABULARY = {
    "strength": Word("FX-27", "change a side's Strength", "n", "side"),
    "damage": Word("FX-28", "change what a side takes if it loses", "n", "side"),
    "speed": Word("FX-29", "add steps", "n kinds"),
    "discount": Word("FX-30", "lower a price", "n item", "res"),
    "limit": Word("FX-31", "raise a limit", "n what"),
    "trait": Word("FX-32", "have a trait", "name"),
    "gain": Word("FX-33", "gain resources", "n res"),
    "lose": Word("FX-34", "lose resources", "n res", "side"),
    "steal": Word("FX-35", "take resources from the foe", "n res"),
    "vp": Word("FX-36", "score", "n"),
    "draw": Word("FX-37", "draw spells", "n"),
    "discard": Word("FX-38", "the foe discards spells", "n"),
    "spawn": Word("FX-39", "add free units", "n kind at"),
    "promote": Word("FX-40", "swap Serfs for Warriors", "n at"),
    "destroy": Word("FX-41", "remove pieces", "n kinds at", "side picker"),
    "move": Word("FX-42", "send units to a region", "kinds src dst", "n upto side"),
    "reveal": Word("FX-43", "turn tokens up", "at", "range"),
    "ready": Word("FX-44", "make a Scribed spell Ready"),
    "act": Word("FX-45", "offer a free action", "action", "steps"),
    "cancel": Word("FX-46", "stop a spell, or the foe's Tactic"),
    "withdraw": Word("FX-47", "give up the battle"),
}


class Credited(Section, frozen=True, kw_only=True):
    published: Annotated[list[Id], Meta(max_length=40)] = []  # the keys with the printed values


class Cost(Credited, frozen=True):
    food: Small = 0
    ore: Small = 0
    mana: Small = 0


class Rules(Credited, frozen=True):
    action_tokens: Annotated[int, Meta(ge=1, le=9)]
    start_resources: Small
    start_serfs: Small
    start_warriors: Small
    start_spells: Small
    resource_cap: Positive
    stack_limit: Few
    vessel_capacity: Few
    conjure_draw: Small
    tax_values: tuple[Small, Small, Small]
    serf_pair_cost: Cost
    building_cost: Cost
    tower_ore_per_step: Small
    tower_vp_per_step: Small
    region_yield: Small
    worker_yield: Small
    tower_yield: Small
    central_sea_fly_cost: Annotated[int, Meta(ge=1, le=2)]
    attack_vp: Small
    capital_kill_vp: Small
    towers_per_continent: Positive
    towers_per_continent_two_seats: Positive
    last_round: Positive
    hero_vp: Small
    vessel_vp: Small
    building_vp: Small
    scribed_vp: Small
    region_vp: Small


class Troop(Credited, frozen=True):
    count: Few
    strength: Positive
    speed: Few
    cost: Cost
    vp: Small


class Tower(Credited, frozen=True):
    count: Annotated[int, Meta(ge=1, le=3)]
    strength: Positive


class Pieces(Credited, frozen=True):
    serf: Troop
    warrior: Troop
    tower: Tower


class Level(Credited, frozen=True):
    level: Annotated[int, Meta(ge=1, le=3)]
    cost: Cost
    strength: Positive
    vp: Small
    hand: Small
    scribed: Small
    towers: Small


class Terrain(Credited, frozen=True):
    tokens: Annotated[int, Meta(ge=0, le=3)]
    central_tokens: Annotated[int, Meta(ge=0, le=3)] = 0
    yields: Resource | None = None


class When(Credited, frozen=True):
    role: Literal["attacker", "defender"] | None = None
    result: Literal["won", "lost"] | None = None
    vs: Ids = []
    terrain: Annotated[list[TerrainId], Meta(max_length=7)] = []
    abroad: bool = False
    own: Kinds = []
    lacks: Kinds = []
    enemy: Kinds = []
    alone: bool = False
    action: Annotated[list[Deed], Meta(max_length=10)] = []


class Effect(Credited, frozen=True):
    op: Op
    n: Signed | None = None
    when: When | None = None
    side: Party = "self"
    per: Counter | None = None
    every: Positive = 1
    max: Positive | None = None
    res: Resource | Literal["any"] | None = None
    kinds: Kinds = []
    kind: Literal["serf", "warrior", "self"] | None = None
    item: Literal["warrior", "hero", "building", "tower", "spell", "tactic"] | None = None
    what: Literal["hand", "conjure", "sea_capacity", "air_capacity"] | None = None
    name: Trait | None = None
    at: Literal["here", "target", "capital"] | None = None
    src: Place | None = None
    dst: Literal["here", "target", "capital"] | None = None
    upto: bool = False
    picker: Party = "self"
    range: Small = 0
    action: Literal["recruit", "build", "march", "sail", "fly"] | None = None
    steps: Few | None = None

    def __post_init__(self) -> None:
        for key in VOCABULARY[self.op].needs.split():
            require(getattr(self, key) not in (None, []), (), f"{self.op} needs {key}")


class Target(Credited, frozen=True):
    pick: Literal["opponent", "own", "enemy", "land"]
    has: Kinds = []
    zone: Literal["land", "sea"] | None = None
    range: Small | None = None


class Card(Credited, frozen=True, kw_only=True):
    id: Id
    name: Name
    do: Annotated[list[Effect], Meta(max_length=6)] = []


class Ability(Card, frozen=True):
    on: Trigger
    level: Annotated[int, Meta(ge=1, le=3)] = 1
    when: When | None = None
    once: bool = False
    pay: Cost | None = None
    target: Target | None = None
    source: Literal["sea", "air"] | None = None


class Tactic(Card, frozen=True):
    cost: Cost
    vp: Signed
    when: When | None = None


class Spell(Card, frozen=True):
    type: SpellType
    count: Few
    mana: Positive
    vp: Small
    target: Target | None = None
    answers: Annotated[list[SpellType], Meta(max_length=3)] = []


class Token(Card, frozen=True):
    zone: Literal["land", "sea"]
    count: Positive
    hazard: bool = False
    site: Ability | None = None


Abilities = Annotated[list[Ability], Meta(max_length=6)]


class Vessel(Credited, frozen=True):
    name: Name
    strength: Positive
    speed: Few
    cost: Cost


class Hero(Credited, frozen=True):
    id: Id
    name: Name
    title: Name
    strength: Positive
    speed: Few
    cost: Cost
    ability: Abilities


class Building(Credited, frozen=True):
    id: Id
    name: Name
    unlocks: Id  # a Hero's id, "sea" or "air"
    ability: Abilities


class Faction(Credited, frozen=True):
    id: Id
    name: Name
    colour: Annotated[
        str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z", description="a colour such as #2f6fd0")
    ]
    style: Annotated[str, words(200)]
    innate: Ability
    sea: Vessel
    air: Vessel
    building: Annotated[list[Building], Meta(min_length=5, max_length=5)]
    hero: Annotated[list[Hero], Meta(min_length=3, max_length=3)]
    expansion: bool = False


class Continent(Credited, frozen=True):
    id: PlaceId
    name: Name
    capital: PlaceId
    neighbours: PlaceIds


class Region(Credited, frozen=True):
    id: PlaceId
    name: Name
    terrain: TerrainId
    x: Pixels
    y: Pixels
    continent: PlaceId | None = None
    workers: Small = 0
    central: bool = False
    borders: PlaceIds = []
    shores: PlaceIds = []
    ferries: PlaceIds = []
    wraps: PlaceIds = []
    sites: Annotated[list[Point], Meta(max_length=30)] = []  # more points of a sea, for MAP-9


class Ferry(Credited, frozen=True):
    """How a ferry is drawn (MAP-9). The regions' own lists decide what is adjacent."""

    ends: tuple[PlaceId, PlaceId]
    separates: Annotated[list[tuple[PlaceId, PlaceId]], Meta(max_length=2)]
    lines: Annotated[list[Annotated[list[Point], Meta(max_length=30)]], Meta(max_length=2)]
    graticule: Name | None = None


class Map(Credited, frozen=True):
    id: Id
    seats: Annotated[list[Few], Meta(max_length=6)]
    width: Pixels
    height: Pixels
    continent: Annotated[list[Continent], Meta(min_length=2, max_length=8)]
    region: Annotated[list[Region], Meta(max_length=150)]
    ferry: Annotated[list[Ferry], Meta(max_length=60)]


class Components(Credited, frozen=True):
    rules: Rules
    piece: Pieces
    level: Annotated[list[Level], Meta(min_length=3, max_length=3)]
    terrain: dict[TerrainId, Terrain]
    tactic: Annotated[list[Tactic], Meta(min_length=1, max_length=20)]
    spell: Annotated[list[Spell], Meta(max_length=100)]
    token: Annotated[list[Token], Meta(max_length=100)]
    solo_card: Annotated[list[Card], Meta(min_length=2, max_length=30)]
    faction: Annotated[list[Faction], Meta(min_length=2, max_length=12)]
    map: Annotated[list[Map], Meta(min_length=1, max_length=6)]


_REGIONS, _CONTINENTS = "map.$.region.*.id", "map.$.continent.*.id"
TIES = (
    *(Unique(f"{table}.*.id") for table in ("tactic", "spell", "token", "solo_card", "faction")),
    Unique("faction.$.building.*.id"),
    Unique("faction.$.hero.*.id"),
    Link("faction.$.building.*.unlocks", "faction.$.hero.*.id", also=("sea", "air")),
    Unique(_REGIONS),
    Unique(_CONTINENTS),
    Link("map.$.continent.*.capital", _REGIONS),
    Link("map.$.continent.*.neighbours.*", _CONTINENTS),
    Link("map.$.region.*.continent", _CONTINENTS),
    *(Link(f"map.$.region.*.{k}.*", _REGIONS) for k in ("borders", "shores", "ferries", "wraps")),
    Link("map.$.ferry.*.ends.*", _REGIONS),
    Link("map.$.ferry.*.separates.*.*", _REGIONS),
)


def check(data: Components) -> None:
    for terrain in get_args(TerrainId):
        require(terrain in data.terrain, ("terrain",), f"it lacks {terrain}")
    in_order = [level.level for level in data.level] == [1, 2, 3]
    require(in_order, ("level",), "the levels must be 1, 2 and 3")
    rules, piece = data.rules, data.piece
    for key, most in (
        ("start_serfs", piece.serf.count),
        ("start_warriors", piece.warrior.count),
        ("start_resources", rules.resource_cap),
    ):
        require(getattr(rules, key) <= most, ("rules", key), f"a seat can have only {most}")
    for i, faction in enumerate(data.faction):
        unlocked = {building.unlocks for building in faction.building}
        require(len(unlocked) == 5, ("faction", i), "each Hero and Vessel needs a Building")
    paid = [sum(map(bool, (t.cost.food, t.cost.ore, t.cost.mana))) for t in data.tactic]
    for i, kinds in enumerate(paid):
        require(kinds <= 1, ("tactic", i, "cost"), "it must be one kind of resource")
    free = any(not kinds and t.when is None for kinds, t in zip(paid, data.tactic, strict=True))
    require(free, ("tactic",), "one Tactic must have no cost and no requirement")


def glossary() -> list[str]:
    lines = ['Effects, written { op = "WORD", KEY = VALUE }. A key in brackets is optional.']
    for name, word in VOCABULARY.items():
        keys = [*word.needs.split(), *(f"[{key}]" for key in word.optional.split())]
        lines.append(f"  {name}: {word.meaning} ({word.rule}). Keys: {', '.join(keys) or 'none'}.")
    return [
        *lines,
        "Any effect may have `when`. `per`, `every` and `max` make n count for each thing (FX-9).",
        *keys_of("An effect", Effect, "op", "published"),
        *keys_of("A `when`", When, "published"),
        "`vs` lists the ids of Tactics.",
        *keys_of("A `target`", Target, "published"),
        *keys_of("An ability", Ability, "published"),
        *keys_of("A `cost` or a `pay`", Cost, "published"),
        "",
        "To add a faction, copy a [[faction]] with its tables and give it a new id.",
        "Choose it by that id, as in --option faction_0=ID.",
    ]
