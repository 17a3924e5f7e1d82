"""What the screen says where the question alone would not do."""

from __future__ import annotations

from petteia.engine.words import icon, listed, strong, who
from petteia.games.xidit import wording
from petteia.games.xidit.rules.census import census_winners, prize
from petteia.games.xidit.screen.draft import Draft
from petteia.games.xidit.state import State
from petteia.games.xidit.terms import SLOTS


def programming(s: State) -> str:
    return f"{strong(f'Year {s.year}:')} give your hero six orders, then seal them."


def advice(draft: Draft) -> str:
    """The line over the slots: an order that would do nothing, or else what comes next."""
    idle = [(number, leg) for number, leg in enumerate(draft.legs, 1) if leg.rule]
    if idle:
        number, leg = next((each for each in idle if each[0] - 1 == draft.cursor), idle[-1])
        return f"{icon('warning', f'Order {number}')} would do nothing, as {leg.text}"
    if not draft.editable:
        return "sealed"
    if draft.cursor is None:
        return "seal it, or choose an order to change"
    return f"choose order {draft.cursor + 1}, here or on the map"


def still(s: State) -> str:
    """What has just happened, at a moment that the rules marked."""
    if s.latest == "programs":
        return f"{strong(f'Year {s.year}:')} the programs are revealed."
    if s.latest == "census":
        return _census(s)
    if s.latest == "assessment":
        held = s.assessed[-1]
        out = listed([wording.contestant(s.box, each) for each in held.out])
        return f"{strong('Assessment')} of {wording.assessment(held.kind)}: {out} dropped out."
    if s.latest == "awakening":
        return f"{strong('Awakening!')} The threats ran out, and " + (
            "the titans rage." if s.raging else "no titan is left to wake."
        )
    order = s.current_order()
    if order is None:
        return ""
    seat, slot = order
    return f"{strong(f'Order {slot + 1} of {SLOTS}:')} {_deed(s, seat, slot)}."


def _deed(s: State, seat: int, slot: int) -> str:
    player = s.players[seat]
    city = wording.city(s.box, player.city)
    if s.latest == "move":
        return f"{who(seat)} took the {wording.order(player.program[slot])} road to {city}"
    if s.latest == "recruit":
        done = "recruited" if player.recruited >> player.city & 1 else "cleared the empty tile"
        return f"{who(seat)} {done} in {city}"
    if s.latest == "fight":
        return f"{who(seat)} defeated the threat in {city}"
    if s.latest == "titan":
        return f"{who(seat)} defeated the {wording.titan(s.box, s.slain[-1])}"
    if s.latest == "renewal":
        return f"a threat appeared in {wording.city(s.box, s.threats[-1])}"
    return f"{who(seat)} gained nothing from {wording.order(player.program[slot])} in {city}"


def _census(s: State) -> str:
    unit = len(s.census) - 1
    shown = s.census[unit]
    winners = [who(seat) for seat in census_winners(s, shown)]
    if not winners:
        return f"{strong('Census:')} nobody showed any {wording.PLURALS[unit]}."
    most = wording.units(unit, max(shown))
    return f"{strong('Census:')} {listed(winners)} won {prize(s.box, unit)} with {most}."
