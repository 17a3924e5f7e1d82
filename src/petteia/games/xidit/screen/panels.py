"""What lies beside the map: the year's current step, and the supply."""

from __future__ import annotations

from markupsafe import Markup

from petteia.games.xidit import scoring
from petteia.games.xidit.rules.census import prize
from petteia.games.xidit.rules.rewards import ChooseRewards
from petteia.games.xidit.screen import commentary, faces, route
from petteia.games.xidit.screen.draft import NAMES, Draft, caption
from petteia.games.xidit.screen.faces import TEMPLATES
from petteia.games.xidit.state import ASSESS, CENSUS, PROGRAM, RESOLVE, State
from petteia.games.xidit.terms import UNITS
from petteia.screen import Panel, Scene

YEAR = "year"  # one panel for every phase, so that a phone's open tab follows the play


def year(scene: Scene[State], draft: Draft | None) -> Panel:
    s = scene.state
    macros = TEMPLATES.macros("year.html")
    choices = TEMPLATES.macros("choices.html")
    if draft:
        note = scene.words(commentary.advice(draft))
        return Panel(YEAR, "Program", _program(scene, draft), note=note)
    if isinstance(scene.step, ChooseRewards):
        gains = s.foe(scene.step.seat).gold, scene.step.bards(s), scene.step.stories(s)
        return Panel(YEAR, "Victory", choices.rewards(scene, gains), note="take one pair")
    if scene.kind == "titan":
        return Panel(
            YEAR, "Fight", choices.titans(faces.lairs(scene)), note="pay with units of any types"
        )
    if scene.kind == "pay":
        fought = [lair for lair in faces.lairs(scene) if lair.fought]
        return Panel(YEAR, "Fight", choices.pay(scene, fought), note="send units one at a time")
    if scene.kind == "dummy":
        return Panel(YEAR, "Dummy", choices.dummy(scene), note="its score in each assessment")
    if s.phase == RESOLVE:
        return Panel(YEAR, "Orders", scene.public(_orders), note="down each column in turn")
    if s.phase == CENSUS or (s.phase == ASSESS and s.census and s.agenda):
        prizes = [prize(s.box, unit) for unit in range(len(UNITS))]
        return Panel(YEAR, "Census", macros.census(scene, prizes), note="whoever shows most wins")
    if s.phase == PROGRAM:
        return Panel(YEAR, "Orders", macros.face_down(scene), note="hidden until all are sealed")
    return Panel(YEAR, "Guide", macros.guide(), note="six secret orders a year")


def _program(scene: Scene[State], draft: Draft) -> list[str]:
    macros = TEMPLATES.macros("year.html")
    slots = tuple(
        (
            leg.order,
            leg.outcome,
            bool(leg.rule),
            caption(scene.state.box, leg),
            draft.slot_control(slot),
        )
        for slot, leg in enumerate(draft.legs)
    )
    written = macros.slots(scene.neutral, slots, NAMES, draft.cursor, draft.picked, draft.editable)
    if not draft.editable:
        return [written, scene.public(macros.sealing)]
    orders = tuple(
        (draft.order_control(order), bool(draft.options and draft.options[order].leg.rule))
        for order in range(len(NAMES))
    )
    ends = draft.clear_control(), draft.seal_control()
    return [written, macros.palette(orders, *ends, draft.blanks)]


def _orders(scene: Scene[State]) -> Markup:
    s = scene.state
    rows = [(seat, route.begun(s, seat), route.stops(s, seat)) for seat in s.turn_order()]
    return TEMPLATES.macros("year.html").orders(scene, rows)


def supply(scene: Scene[State]) -> list[Panel]:
    s = scene.state
    macros = TEMPLATES.macros("supply.html")
    mood = f"{len(s.raging)} raging" if s.raging else "asleep" if any(s.titan_piles) else "defeated"
    ending = macros.assessments(scene.neutral, s.box, tuple(s.assessments), tuple(s.dummy), s.year)
    queues = macros.queues(scene.neutral, tuple(faces.queues(s)), tuple(s.barracks))
    titans = macros.titans(s.box, tuple(faces.lairs(scene)), tuple(s.slain))
    return [
        Panel("tiles", "Tiles", queues, "left", "still to come", large=True),
        Panel("titans", "Titans", titans, "left", mood),
        Panel("assessments", "Ending", ending, "left", "assessments, in order"),
    ]


def assessments(scene: Scene[State]) -> Markup:
    """The table of assessments held so far. At the end it is sorted from the winner down."""
    s = scene.state
    gone = scoring.eliminated(s)
    order = list(range(s.box.contestants))
    if s.result is not None:
        order = [each for each in order if each not in gone] + gone[::-1]
    fell = {each: stage for stage, held in enumerate(s.assessed) for each in held.out}
    return TEMPLATES.macros("ending.html").assessments(scene, order, fell)
