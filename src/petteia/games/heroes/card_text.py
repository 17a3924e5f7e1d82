"""What a card, ability or token does, worded from its data. The words are marked up."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from petteia.engine import NONE
from petteia.engine.words import count, listed, sentence, signed
from petteia.games.heroes import wording
from petteia.games.heroes.army import TROOPS
from petteia.games.heroes.box import Box
from petteia.games.heroes.powers import ANY, FREE, Ability, Effect, Power, Spell, Token, When

NOUNS: Final = {
    "serf": ("Serf", "Serfs"),
    "warrior": ("Warrior", "Warriors"),
    "hero": ("Hero", "Heroes"),
    "sea": ("Sea Vessel", "Sea Vessels"),
    "air": ("Air Vessel", "Air Vessels"),
    "tower": ("Tower", "Towers"),
    "capital": ("Capital", "Capitals"),
    "troop": ("troop", "troops"),
    "vessel": ("Vessel", "Vessels"),
    "unit": ("unit", "units"),
}
TRIGGERS: Final = {
    "turn_end": "at the end of your turn",
    "after_action": "after your action",
    "spell_resolved": "after a spell of yours takes effect",
    "token_resolved": "after exploring a token",
    "battle_start": "as a battle starts",
    "battle_end": "after a battle",
    "collect": "at Collection",
    "game_end": "at the end of the game",
}
TRAITS: Final = {
    "desert_pass": "Deserts do not stop your Marches",
    "open_sea": "central seas do not stop a Sail",
    "sure_footed": "hazard tokens do nothing",
    "warded": "opponents cannot target that region",
    "win_ties": "you win tied battles as attacker too",
    "silence": "the foe cannot cast a Combat spell",
}
LIMITS: Final = {
    "hand": "to your hand limit",
    "conjure": "to the spells that you Conjure",
    "sea_capacity": "to the troops that your Sea Vessel carries",
    "air_capacity": "to the troops that your Air Vessel carries",
}
PRICED: Final = {
    "warrior": "Warriors",
    "hero": "Heroes",
    "building": "Buildings",
    "tower": "Towers",
    "spell": "spells",
    "tactic": "Tactics",
}
COUNTED: Final = {
    "buildings": ("Building", "Buildings"),
    "scribed": ("Scribed spell", "Scribed spells"),
    "kills": ("piece that the foe lost", "pieces that the foe lost"),
    "losses": ("piece that you lost", "pieces that you lost"),
}


def card_text(box: Box, power: Power) -> str:
    """The rules text of any power, without the price and VP of a spell or Tactic."""
    if isinstance(power, Token) and power.site is not None:
        found = f"{_body(box, power, [])} " if power.effects else ""
        return f"{found}Stays here for whoever controls the region. {card_text(box, power.site)}"
    lead = []
    if isinstance(power, Ability):
        lead = _ability_lead(box, power)
    elif isinstance(power, Spell) and power.type == "interrupt":
        types = [name.title() for name in power.answers]
        lead = [f"answer an opponent's {'' if len(types) == 3 else listed(types, 'or') + ' '}spell"]
    elif power.when is not None:
        lead = [requirement(box, power)]
    if power.target is not None:
        lead.append(target_text(power))
    return _body(box, power, lead)


def requirement(box: Box, power: Power) -> str:
    """When a card with a condition can be played, such as "only when attacking"."""
    assert power.when is not None
    return f"only {_condition(box, power.when)}"


def target_text(power: Power) -> str:
    """Such as "choose an enemy region with a Tower within 1"."""
    assert power.target is not None
    data = power.target.data
    if data.pick == "opponent":
        return "choose an opponent"
    noun = "sea" if data.zone == "sea" else "land region" if data.zone else "region"
    picked = {"own": f"a {noun} of yours", "enemy": f"an enemy {noun}", "land": "a land region"}
    words = f"choose {picked[data.pick]}"
    if data.has and not {"unit", "tower", "capital"} <= set(data.has):
        words += f" with {_any_of(data.has)}"
    if data.range is not None:
        words += f" within {data.range}{'' if power.bound else ' of your pieces'}"
    return words


def _body(box: Box, power: Power, lead: list[str]) -> str:
    parts = []
    for i, effect in enumerate(power.effects):
        words = _effect(power, effect)
        if effect.op == "strength" and i and power.effects[i - 1].op == "strength":
            words = words.replace("Strength", "more")
        parts.append(words if effect.when is None else f"{words} {_condition(box, effect.when)}")
    body = "; ".join(parts) or "nothing happens"
    return sentence(f"{', '.join(lead)}: {body}." if lead else f"{body}.")


def _ability_lead(box: Box, ability: Ability) -> list[str]:
    lead = []
    dying = ability.on == "destroyed"
    if ability.kind != NONE:
        name = box.factions[ability.faction].names[ability.kind]
        lead.append(f"when the {name} is destroyed" if dying else f"with the {name}")
    when = ability.when
    if when is not None and when.data.action:
        lead.append(f"after you {listed([name.title() for name in when.data.action], 'or')}")
    elif ability.on != "always" and not dying:
        lead.append(TRIGGERS[ability.on])
    if when is not None and (when.needs_battle or when.needs_place):
        lead.append(_condition(box, when))
    if ability.once:
        lead.append("once per round")
    if ability.pay != FREE:
        lead.append(f"you may pay {wording.resources(ability.pay)}")
    return lead


def _condition(box: Box, when: When) -> str:
    data = when.data
    parts = []
    if data.role:
        parts.append("attacking" if data.role == "attacker" else "defending")
    if data.result:
        parts.append(f"you {data.result}")
    if data.vs:
        names = [tactic.name for tactic in box.tactics if tactic.id in data.vs]
        parts.append(f"the foe plays {listed(names, 'or')}")
    if data.terrain:
        parts.append(_terrains(data.terrain))
    if data.abroad:
        parts.append("abroad")
    if data.alone:
        parts.append("alone")
    if {"warrior", "hero", "vessel", "tower", "capital"} == set(data.own):
        parts.append("you have more than Serfs there")
    elif data.own:
        parts.append(f"you have {_any_of(data.own)} there")
    if data.lacks:
        parts.append(f"you have no {_nouns(data.lacks, False)} there")
    if data.enemy:
        parts.append(f"the foe has {_any_of(data.enemy)} there")
    placed = len(parts) == 1 and bool(data.terrain or data.abroad)
    return parts[0] if placed else f"if {listed(parts)}"


def _terrains(names: Sequence[str]) -> str:
    if set(names) >= {"plains", "forest", "mountain", "swamp", "desert"} and "sea" not in names:
        return "on land" if "capital" in names else "on land outside a capital region"
    land = [name.title() for name in names if name != "sea"]
    places = [f"in {listed(land, 'or')}"] if land else []
    return listed([*places, "at sea"] if "sea" in names else places, "or")


def _nouns(kinds: Sequence[str], plural: bool) -> str:
    return listed([NOUNS[kind][1] if plural else NOUNS[kind][0] for kind in kinds], "or")


def _any_of(kinds: Sequence[str]) -> str:
    return f"{'an' if kinds[0] == 'air' else 'a'} {_nouns(kinds, False)}"


def _resources(effect: Effect, chooser: str = "your") -> str:
    if effect.res == ANY:
        return f"{count(effect.n, 'resource')} of {chooser} choice"
    return wording.some(effect.res, effect.n)


def _per(effect: Effect) -> str:
    if not effect.counter:
        return ""
    data = effect.data
    many = data.every > 1
    if effect.counter in COUNTED:
        noun = COUNTED[effect.counter][1 if many else 0]
    elif effect.counter == "regions":
        noun = "regions" if many else "region"
        noun = (
            f"{noun} abroad" if effect.counted == "abroad" else f"{effect.counted.title()} {noun}"
        )
        noun += " that you control"
    else:
        frames = {
            "own": "{} of yours there",
            "enemy": "enemy {} there",
            "all": "{} you have in play",
        }
        noun = frames[effect.counter].format(_nouns([effect.counted], many))
    most = "" if data.max is None else f" (at most {_most(effect, data.max)})"
    return f" for every {data.every} {noun}{most}" if many else f" for each {noun}{most}"


def _most(effect: Effect, most: int) -> str:
    """An effect's maximum with its unit, to show that it caps the amount, not the count (FX-9)."""
    op = effect.op
    if op in ("gain", "lose", "steal"):
        return count(most, "resource") if effect.res == ANY else wording.some(effect.res, most)
    if op == "vp":
        return wording.vp(most)
    if op in ("draw", "discard"):
        return count(most, "spell")
    if op == "spawn":
        return count(most, str(effect.data.kind).title())
    return signed(most if effect.n > 0 else -most) if op == "strength" else str(most)


def _place(effect: Effect, place: str | None, word: str) -> str:
    if place == "capital":
        return f"{word} {'their' if effect.on_foe else 'your'} Capital"
    if place == "adjacent":
        return f"{word} adjacent regions"
    return f"{word} {'that' if place == 'target' else 'this'} region"


def _pieces(effect: Effect) -> str:
    data = effect.data
    nouns = _nouns(data.kinds, data.n != 1 or not effect.on_foe)
    if data.n is None:
        number = "any" if data.upto else "all"
    else:
        number = f"up to {data.n}" if data.upto else str(data.n)
    return f"{number} {'enemy' if effect.on_foe else 'of your'} {nouns}"


def _effect(power: Power, effect: Effect) -> str:
    op = effect.op
    if op in ("strength", "damage", "speed", "discount", "limit", "trait"):
        return _modifier(power, effect)
    if op in ("spawn", "promote", "destroy", "move", "reveal"):
        return _on_the_map(effect)
    if op == "gain":
        return f"gain {_resources(effect)}{_per(effect)}"
    if op == "lose" and effect.on_foe:
        return f"the foe loses {_resources(effect, 'their')}{_per(effect)}"
    if op == "lose":
        return f"lose {_resources(effect)}{_per(effect)}"
    if op == "steal":
        return f"take {_resources(effect)} from the foe{_per(effect)}"
    if op == "vp":
        return f"score {wording.vp(effect.n)}{_per(effect)}"
    if op == "draw":
        return f"draw {count(effect.n, 'spell')}{_per(effect)}"
    if op == "discard":
        return f"the foe discards {count(effect.n, 'spell')} at random{_per(effect)}"
    if op == "act":
        steps = f" of {count(effect.data.steps, 'step')}" if effect.data.steps else ""
        price = " at its usual price" if effect.data.action in ("build", "recruit") else ""
        return f"take a free {str(effect.data.action).title()}{steps}{price}"
    if op == "cancel":
        return "cancel it" if isinstance(power, Spell) else "cancel the foe's Tactic"
    if op == "ready":
        return "make one of your Scribed spells Ready"
    return "lose the battle, but take no Damage"


def _modifier(power: Power, effect: Effect) -> str:
    op, n = effect.op, effect.n
    if op == "strength":
        return f"{'the foe has ' if effect.on_foe else ''}{signed(n)} Strength{_per(effect)}"
    if op == "damage":
        taker = "the foe takes" if effect.on_foe else "you take"
        return f"{taker} {abs(n)} {'more' if n > 0 else 'less'} Damage on losing{_per(effect)}"
    if op == "speed":
        several = bool(effect.kinds & TROOPS)
        led = " in the same March" if power.bound & TROOPS else ""  # FX-29
        return f"{signed(n)} Speed for your {_nouns(effect.data.kinds, several)}{led}"
    if op == "discount":
        less = str(n) if effect.res in (NONE, ANY) else wording.some(effect.res, n)
        return f"your {PRICED[effect.topic]} cost {less} less (never below 1)"
    if op == "limit":
        return f"{signed(n)} {LIMITS[effect.topic]}"
    return TRAITS[effect.topic]


def _on_the_map(effect: Effect) -> str:
    op, data = effect.op, effect.data
    if op == "spawn" and data.kind == "self":
        return f"return it {_place(effect, data.at, 'to')}"
    if op == "spawn":
        added = count(effect.n, str(data.kind).title())
        return f"add {added} {_place(effect, data.at, 'to')}{_per(effect)}"
    if op == "promote":
        serfs, warriors = (
            ("a Serf", "a Warrior") if effect.n == 1 else (f"up to {effect.n} Serfs", "Warriors")
        )
        return f"turn {serfs} {_place(effect, data.at, 'in')} into {warriors}"
    if op == "destroy":
        choice = ", of the foe's choice" if data.picker == "foe" else ""
        return f"destroy {_pieces(effect)} {_place(effect, data.at, 'in')}{choice}"
    if op == "move":
        route = f"{_place(effect, data.src, 'from')} {_place(effect, data.dst, 'to')}"
        return f"move {_pieces(effect)} {route}"
    return f"turn up the tokens within {data.range} {_place(effect, data.at, 'of')}"
