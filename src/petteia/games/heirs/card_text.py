"""What cards say, worded from their data so that text and rules cannot disagree. Marked up."""

from __future__ import annotations

from typing import Final

from petteia.engine.words import a, count, listed, sentence, signed
from petteia.games.heirs import wording
from petteia.games.heirs.cards import ANY, COLOURS, FREE, Ability, Monument
from petteia.games.heirs.components import Effect

TIMING: Final = {
    "action": "Action",
    "passive": "Always",
    "sword": "As challenger",
    "shield": "As defender",
    "special_contention": "Before a side rolls in any contention",
    "special_support": "Before your support roll",
    "special_turn": "Between your actions",
    "on_passage": "When you grant passage",
    "on_trade": "After a trade of yours",
    "on_win": "When you win as challenger or defender",
    "on_consolidate": "After your consolidation",
    "drawn": "When revealed",
}
COUNTERS: Final = {
    "officials": "officials on the map",
    "tyrants": "tyrants",
    "agents": "treasurers and emissaries",
    "cards": "buildings and tradesmen",
    "bank": "influence in the bank",
    "monument": "monuments",
    "leader": "glory",
}
TARGETS: Final = {
    "source": "this district",
    "owned": "a district you own",
    "controlled": "a district you control",
    "foreign": "a rival's district",
    "polis": "a rival",
    "contest": "a district",
}
CONTESTS: Final = {
    "tribute": "place your treasurer on its cards, or remove the one there",
    "league": "place your emissary there on a precept, or remove the precept there",
    "insurrection": "place a revolt there",
    "campaign": "clear its officials and tokens, and place your tyrant",
}


def ability_text(ability: Ability) -> str:
    """The whole text: when, what it costs and what it does."""
    cost = "" if ability.cost == FREE else f", for {wording.influence(ability.cost)}"
    return f"{timing_text(ability)}{cost}: {effects_text(ability)}."


def timing_text(ability: Ability) -> str:
    when = [_condition(name) for name in ability.when]
    text = TIMING[ability.trigger]
    if when:
        joined = " and ".join(when)
        text = sentence(joined) if ability.trigger == "passive" else f"{text} {joined}"
    if ability.card < 0 and ability.trigger.startswith(("on_", "special_turn")):
        text += ", once a turn"
    return text


def effects_text(ability: Ability) -> str:
    place = TARGETS[ability.target] + (" in range" if ability.connection else "")
    effects = ability.effects
    if effects[-1].do == "support_roll":
        terms = [f"{each.n}{_scaling(each)}" for each in effects if each.do == "threshold"]
        parts = [_effect(each, place) for each in effects[:-1] if each.do != "threshold"]
        return listed([*parts, f"make a support roll against {' + '.join(terms) or 0}"])
    return listed([_effect(effect, place) for effect in effects])


def objective_text(monument: Monument) -> str:
    counted = COUNTERS[monument.objective]
    return f"Once activated, it wins if you end the game with more {counted} than each rival."


def _condition(name: str) -> str:
    if name == "here":
        return "in a contention over or from this district"
    if name == "home":
        return "in a contention for your Acropolis"
    return f"in {a(name)} contention"


def _scaling(effect: Effect) -> str:
    """The words after an amount that say what it depends on."""
    if effect.per is None:
        return ""
    if effect.per == "monument":
        return " if you have a monument"
    if effect.per == "leader":
        return " if you alone lead in glory"
    every = "each" if effect.div == 1 else f"every {effect.div}"
    return f" for {every} of your {COUNTERS[effect.per]}"


def _effect(effect: Effect, place: str) -> str:
    n = effect.n
    colour = COLOURS.index(effect.colour) if effect.colour and effect.colour != "any" else ANY
    deck = "development card" if effect.deck == "development" else "event"
    loser = "discard" if effect.who == "self" else f"make {place} discard"
    bonus = f" with {wording.power(n)}" if n else ""
    return {
        "gain": f"gain {wording.units(colour, n)}",
        "lose": f"{loser} {n} influence from the bank",
        "draw": f"draw {count(n, deck)}" + (" of any colour" if effect.deck == "any_event" else ""),
        "discard": f"make {place} discard {count(n, 'card')}",
        "glory": f"take {wording.glory(n)}",
        "hand_limit": f"{'raise' if n > 0 else 'lower'} your hand limit by {abs(n)} this turn",
        "threshold": f"{signed(n)} to your support threshold{_scaling(effect)}",
        "power": f"{signed(n)} power" + (" to the other side" if effect.side else ""),
        "limit": f"{signed(n)} to your limit",
        "price": f"pay {wording.units(colour, abs(n))} {'more' if n > 0 else 'less'} to "
        + (effect.ability or "").capitalize(),
        "stock": f"add {'up to ' if n > 1 else ''}{n} influence to the store of {place}",
        "seize": f"take {'up to ' if n > 1 else ''}{n} influence from the store of {place}",
        "raze": f"discard a tradesman from {place}",
        "quell": f"remove the revolt from {place}",
        "expel": f"remove a treasurer or precept from {place}",
        "passage": "have every rival's passage this turn",
        "truce": f"swap truce tokens with {place}",
        "contest": f"contend{bonus} for {place}, to {CONTESTS.get(effect.kind or '', '')}",
        "support_roll": "make a support roll",
        "tranquility": "tranquility reigns until your next turn",
    }[effect.do]
