"""What the balance report is told about a game of Heroes."""

from random import Random

from petteia.engine import Game, Setup, View
from petteia.engine.facts import Facts
from petteia.games.heroes.army import HERO, TOWER, kinds
from petteia.games.heroes.box import Box
from petteia.games.heroes.components import Components
from petteia.games.heroes.factions import Faction
from petteia.games.heroes.rules.objectives import OBJECTIVES
from petteia.games.heroes.state import State

SPELLS, TACTICS = "spells cast", "tactics played"
BUILDINGS, UNITS = "buildings built", "heroes and vessels recruited"
LIMIT = "The round limit"
EARLY = 4  # an elimination before this round is too soon
USUAL_ROUNDS = range(6, 13)
VARIED = "Random factions are dealt from all six, though SET-2 keeps two for larger tables."


def vary(setup: Setup, rng: Random) -> Setup:
    options = setup.options
    present = [faction.id for faction in setup.components(Components).faction]
    free = [id for id in present if id not in options.values()]
    rng.shuffle(free)
    for seat in range(max(setup.players, 2)):
        if options[f"faction_{seat}"] == "random":
            options[f"faction_{seat}"] = free.pop()
    return setup.changed(setup.players, options)


def cards(box: Box) -> dict[str, list[str]]:
    return {
        SPELLS: [spell.name for spell in box.spells],
        TACTICS: [tactic.name for tactic in box.tactics],
        BUILDINGS: [_own(f, building.name) for f in box.factions for building in f.buildings],
        UNITS: [_own(f, name) for f in box.factions for name in f.names[HERO:TOWER]],
    }


def facts(game: Game, opening: View) -> Facts:
    s: State = game.view(None).state
    box = s.box
    ending = OBJECTIVES[s.objective][0] if s.objective else LIMIT
    found = Facts(s.round, "rounds", ending, opening.state.first)
    found.sides["faction"] = [s.faction(seat).name for seat in range(box.seats)]
    round_, falls, cut_short = 0, [], False
    for event in game.log(None):
        match event.kind, event.args:
            case "round_began", (number, _):
                round_ = number
            case "triggered_end", (_, _, last_round) if last_round == round_:
                cut_short = True  # END-5 left no room for END-2's further round
            case "razed", _:
                falls.append(round_)
            case "cast", (seat, spell, *_):
                found.taken.append((seat, SPELLS, box.spells[spell].name))
            case "revealed_tactics", (attacker, attack, defender, defence):
                found.taken.append((attacker, TACTICS, box.tactics[attack].name))
                found.taken.append((defender, TACTICS, box.tactics[defence].name))
            case "built", (seat, _, building, _):
                faction = s.faction(seat)
                found.taken.append(
                    (seat, BUILDINGS, _own(faction, faction.buildings[building].name))
                )
            case "recruited", (seat, _, army, _):
                faction = s.faction(seat)
                great = [faction.names[kind] for kind in kinds(army) if kind >= HERO]
                found.taken += [(seat, UNITS, _own(faction, name)) for name in great]
    if cut_short and len(s.clockwise(0)) > 1:
        found.ending = LIMIT
    found.figures = {
        "Battles": s.battles,
        f"It lasted {USUAL_ROUNDS[0]} to {USUAL_ROUNDS[-1]} rounds": s.round in USUAL_ROUNDS,
        "A seat was eliminated": bool(falls),
        f"A seat was eliminated before round {EARLY}": bool(falls) and falls[0] < EARLY,
    }
    return found


def _own(faction: Faction, name: str) -> str:
    return f"{faction.name}: {name}"
