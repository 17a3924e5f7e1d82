"""What lies beside the map: the seats, the business of the year, and the supply."""

from __future__ import annotations

from markupsafe import Markup

from petteia.games.xidit import scoring
from petteia.games.xidit.rules.census import prize
from petteia.games.xidit.rules.rewards import ChooseRewards
from petteia.games.xidit.screen import board, commentary, faces, route
from petteia.games.xidit.screen.draft import NAMES, Draft, caption
from petteia.games.xidit.screen.faces import TEMPLATES
from petteia.games.xidit.state import ASSESS, CENSUS, PROGRAM, RESOLVE, State
from petteia.games.xidit.terms import UNITS, WEALTH
from petteia.games.xidit.visibility import holdings_shown
from petteia.screen import Panel, Scene

YEAR = "year"  # one panel for every phase, so that a phone's open tab follows the play


def seats(scene: Scene) -> list[Markup]:
    s: State = scene.state
    influence, reputation = scoring.influence(s), board.open_reputation(s)
    wealth = next((held.scores for held in s.assessed if held.kind == WEALTH), None)
    drawn = []
    for seat, player in enumerate(s.players):
        shown = holdings_shown(s, scene.view.viewer, seat)
        gold = player.gold if shown else wealth[seat] if wealth else None
        drawn.append(
            TEMPLATES.macros("seats.html").seat(
                scene,
                seat,
                (gold, influence[seat], reputation[seat]),
                player if shown else None,
                _progress(scene, seat),
            )
        )
    return drawn


def _progress(scene: Scene, seat: int) -> str:
    s: State = scene.state
    if seat in scoring.eliminated(s):
        return "out"
    if s.picks and scene.view.to_move:
        return "choosing" if seat in scene.view.to_move else "sealed"
    return ""


def year(scene: Scene, draft: Draft | None) -> Panel:
    s: State = scene.state
    macros = TEMPLATES.macros("year.html")
    choices = TEMPLATES.macros("choices.html")
    if draft:
        note = scene.words(commentary.advice(draft))
        return Panel(YEAR, "Program", macros.program(scene, draft, NAMES, caption), note=note)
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
        rows = [(seat, route.begun(s, seat), route.stops(s, seat)) for seat in s.turn_order()]
        return Panel(YEAR, "Orders", macros.orders(scene, rows), note="down each column in turn")
    if s.phase == CENSUS or (s.phase == ASSESS and s.census and s.agenda):
        prizes = [prize(s.box, unit) for unit in range(len(UNITS))]
        return Panel(YEAR, "Census", macros.census(scene, prizes), note="whoever shows most wins")
    if s.phase == PROGRAM:
        return Panel(YEAR, "Orders", macros.face_down(scene), note="hidden until all are sealed")
    return Panel(YEAR, "Guide", macros.guide(), note="six secret orders a year")


def supply(scene: Scene) -> list[Panel]:
    s: State = scene.state
    macros = TEMPLATES.macros("supply.html")
    mood = f"{len(s.raging)} raging" if s.raging else "asleep" if any(s.titan_piles) else "defeated"
    ending = macros.assessments(scene.neutral, s.box, tuple(s.assessments), tuple(s.dummy), s.year)
    return [
        Panel("tiles", "Tiles", macros.queues(scene, faces.queues(s)), "left", "still to come"),
        Panel("titans", "Titans", macros.titans(scene, faces.lairs(scene)), "left", mood),
        Panel("assessments", "Ending", ending, "left", "assessments, in order"),
    ]


def assessments(scene: Scene) -> Markup:
    """Those held so far, by contestant; at the end, from the winner down."""
    s: State = scene.state
    gone = scoring.eliminated(s)
    order = list(range(s.box.contestants))
    if s.result is not None:
        order = [each for each in order if each not in gone] + gone[::-1]
    fell = {each: stage for stage, held in enumerate(s.assessed) for each in held.out}
    tied = any(
        held.scores[loser] == held.scores[other]
        for stage, held in enumerate(s.assessed)
        for loser in held.out
        for other in order
        if fell.get(other, stage + 1) > stage
    )
    return Markup(TEMPLATES.macros("ending.html").assessments(scene, order, fell, tied))
