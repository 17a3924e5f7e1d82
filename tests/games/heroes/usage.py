import petteia
from petteia.games.heroes import scoring
from petteia.games.heroes.rules import continuous, effects, exploration, tactics
from petteia.testing import position
from tests.games.watching import never_seen


def name(power):
    return f"{power.family} {power.id}"


def applied(call, _):
    return [name(call["s"].box.powers[call["use"].power])]


def explored(call, _):
    """An empty token, or a site's, has no effects of its own, so it counts once it is resolved."""
    s, step = call["s"], call["self"]
    token = s.box.tokens[s.tokens.cards[step.slot]]
    return [] if token.effects or step.avoided else [name(token)]


def scored(call, found):
    return [name(call["s"].box.powers[number]) for number, points in found if points]


def cancelled(call, did):
    s = call["s"]
    return [name(s.box.tactics[s.battle.side(call["seat"]).tactic])] if did else []


def unused(records):
    """The abilities, spells, Tactics, tokens and solo cards that took effect in no game."""
    powers = position(petteia.new("heroes", players=4)).box.powers
    readers = dict.fromkeys(effects.EFFECTS.values(), applied) | {
        continuous.applies: lambda call, holds: [name(call["ability"])] if holds else [],
        scoring.final_abilities: scored,
        exploration.Resolved.run: explored,
        tactics._cancels: cancelled,
    }
    return never_seen(map(name, powers), readers, records)
