"""Puts the world and the panels together."""

from __future__ import annotations

from markupsafe import Markup

from petteia.engine import NONE
from petteia.engine.words import strong, who
from petteia.games.heroes import scoring, wording
from petteia.games.heroes.army import HEROES, SERFS
from petteia.games.heroes.board import RESOURCES
from petteia.games.heroes.box import ENEMY, Box
from petteia.games.heroes.card_text import card_text
from petteia.games.heroes.rules.continuous import hand_limit
from petteia.games.heroes.rules.objectives import OBJECTIVES
from petteia.games.heroes.screen import battle, board, capital, draft, hand, options, seats
from petteia.games.heroes.screen.chart import HEIGHT, MARGIN, WIDTH
from petteia.games.heroes.screen.faces import TEMPLATES, faces_of, macros
from petteia.games.heroes.screen.layout import layout_of
from petteia.games.heroes.state import State
from petteia.screen import Backdrop, Drawing, Panel, Scene

# The questions that are answered beside the battle, and never on the map.
IN_BATTLE = ("", "tactic", "payment", "casualty", "resource", "use", *hand.SPELL_KINDS)
ON_THE_MAP = ("origin", "destination", "target", "retreat")
SHEET_TITLES = {
    "cast": "Cast a spell",
    "discard": "Discard a spell",
    "research": "Research",
    "ready": "Make a spell Ready",
}


def backdrop(box: Box) -> Backdrop:
    svg = macros("board.svg").backdrop(
        box.map, layout_of(box.map), board.region_tips(box), RESOURCES, WIDTH, HEIGHT, MARGIN
    )
    return Backdrop(svg, WIDTH, HEIGHT, legible=0.9)


def cover() -> Markup:
    return TEMPLATES.render("cover.svg")


def draw(scene: Scene[State]) -> Drawing:
    s = scene.state
    starts = draft.starts_of(scene)
    moving = draft.drafted(scene, starts)
    pieces, targets = board.pieces(scene, starts, moving)
    fighting = s.battle is not None and scene.kind in IN_BATTLE and s.result is None
    panels = [_decision(scene, moving, targets, fighting), *_own_board(scene, moving is not None)]
    panels += [*scene.public(_references), *_sheet(scene, fighting)]
    # Following is a yes or no, so both answers stand in the bar.
    bar = moving.bar if moving else list(scene.legal) if scene.kind == "follow" else None
    return Drawing(
        pieces,
        scene.public(seats.summaries),
        panels,
        status=_status(s),
        ended_by=_ended_by(s) if s.result else "",
        attend=_attend(scene, panels),
        prompt=moving.prompt() if moving else _news(scene),
        buttons=macros("capital.html").back(scene) if moving and moving.can_cancel else "",
        bar=bar,
        scores=scene.public(_scores),
    )


def _scores(scene: Scene[State]) -> list[dict[str, int]]:
    return [scoring.score(scene.state, seat) for seat in range(scene.view.seats)]


def _status(s: State) -> str:
    if s.phase == "setup":
        return "Set-up"
    status = f"Round {s.round} of {s.last_round}" if s.objective else f"Round {s.round}"
    return status + (" · Collection" if s.phase == "collection" and s.result is None else "")


def _ended_by(s: State) -> str:
    if not s.objective:
        return f"The game stopped at its limit of {s.round} rounds."
    name, deed = OBJECTIVES[s.objective]
    return f"The game ended by {strong(name)}: {who(s.achiever)} {deed}."


def _attend(scene: Scene[State], panels: list[Panel]) -> str:
    if scene.kind in ("action", "muster") or panels[0].id == "choice":
        return panels[0].id
    if scene.kind == "follow":
        for_sale = any(attributes in panels[1].html for attributes in scene.controls)
        return "capital" if for_sale else "actions"
    return ""


def _news(scene: Scene[State]) -> str:
    """What a still shows, since nobody is being waited for."""
    s = scene.state
    if scene.view.to_move or s.result is not None:
        return ""
    box = s.box
    if casts := hand.unanswered(s):
        return f"{who(casts[-1].seat)} cast {wording.spell(box, casts[-1].spell)}."
    if s.battle is not None:
        where = wording.region(box, s.battle.region)
        if s.battle.winner != NONE:
            return f"{who(s.battle.winner)} won the battle in {where}."
        if s.battle.stage == "payment":
            return "The Tactics are revealed."
        return f"{who(s.battle.sides[1].seat)} attacked {who(s.battle.sides[0].seat)} in {where}."
    if s.exploring != NONE:
        token = box.tokens[s.tokens.cards[s.exploring]]
        where = wording.region(box, s.board.region_of_slot[s.exploring])
        return f"Found in {where}: {wording.power(box, token.number)}. {card_text(box, token)}"
    if s.phase == "collection":
        return "Collection: every region gives its yield."
    if s.solo_discards and s.action == NONE:
        card = box.solo_cards[s.solo_discards[-1]]
        return f"{who(ENEMY)} drew {wording.power(box, card.number)}. {card_text(box, card)}"
    return ""


def _shown_seat(scene: Scene[State]) -> int:
    """Whose board lies under the map: a spectator sees the active seat's."""
    s = scene.state
    return s.active if scene.seat is None else scene.seat


def _decision(
    scene: Scene[State], moving: draft.ArmyDraft | None, targets: list[board.Target], fighting: bool
) -> Panel:
    """The action slots, unless a choice within an action takes their place."""
    seat, draw = _shown_seat(scene), macros("capital.html")
    player = scene.state.players[seat]
    if moving:
        html = draw.tray(scene, moving, scene.colour(seat)) + draw.goals(scene, targets)
        return Panel("choice", "Army", html, note="who goes, and where")
    offered = [] if fighting else options.choices(scene)
    cause = None if fighting else options.cause(scene)
    if offered or cause or scene.kind in ON_THE_MAP:
        html = macros("cards.html").asking(scene, cause, offered)
        return Panel("choice", "Choose", html + draw.goals(scene, [] if offered else targets))
    slots, track = tuple(capital.slots(scene, seat)), tuple(capital.tax_track(scene))
    courtyard = player.armies.get(player.capital, 0) & SERFS
    html = draw.actions(scene.neutral, seat, slots, track, courtyard, scene.kind == "action")
    return Panel("actions", "Actions", html, note=f"{player.tokens} left this round")


def _own_board(scene: Scene[State], idle: bool) -> list[Panel]:
    """The Capital and spell panels. While an army is in hand they are `idle`, with no controls."""
    s = scene.state
    seat = _shown_seat(scene)
    player = s.players[seat]
    wares = capital.wares(scene, seat, idle)
    owner = "" if seat == scene.roster.addressed else f"{scene.name(seat)}, "
    hidden = 0 if seat == scene.seat else len(player.hand)
    book = macros("cards.html").book(tuple(hand.held(scene, seat, idle)), hidden)
    counts = f"hand {len(player.hand)}/{hand_limit(s, seat)}"
    counts += f" · Scribed {len(player.scribed)}/{s.level(player).scribed}"
    return [
        Panel("capital", "Capital", wares, note=f"{owner}{s.faction(seat).name}"),
        Panel("spells", "Spells", book, note=counts),
    ]


def _references(scene: Scene[State]) -> list[Panel]:
    s = scene.state
    box = s.box
    boards = [
        seats.faction_board(
            box, seat, player.faction, player.level, player.buildings, player.fielded & HEROES
        )
        for seat, player in enumerate(s.players)
    ]
    last = None
    if s.last_battle is not None:
        fronts = macros("battle.html").fronts(scene, battle.fronts(scene, s.last_battle))
        last = box.map.regions[s.last_battle.region].name, fronts
    shelf = [macros("almanac.html").shelf(last), seats.almanac(box), *boards]
    solo = None
    if s.solo_discards:
        solo = faces_of(box)[box.solo_cards[s.solo_discards[-1]].number]
    goals = macros("seats.html").goals(seats.objectives(s), len(s.deck), len(s.discards), solo)
    note = "any one brings the end"
    if s.objective:
        note = f"{OBJECTIVES[s.objective][0]}: ends in round {s.last_round}"
    return [Panel("shelf", "Cards", shelf, "tools"), Panel("goals", "Goals", goals, "side", note)]


def _sheet(scene: Scene[State], fighting: bool) -> list[Panel]:
    s = scene.state
    draw = macros("cards.html")
    offered = hand.offered(scene)
    watching = not scene.kind or scene.kind == "interrupt"
    casts = [
        (each, hand.spell(s, each.seat, each.spell, note="cancelled" * each.cancelled))
        for each in (hand.unanswered(s) if watching and s.result is None else ())
    ]
    table = draw.spread(scene, casts, offered, hand.deck(scene))
    if fighting:
        fight = s.fight()
        low = layout_of(s.box.map).spots[fight.region].y > HEIGHT / 2
        asking = draw.asking(scene, None, options.choices(scene))
        html = macros("battle.html").battle(scene, battle.fronts(scene, fight), table, asking)
        place = s.board.regions[fight.region].name
        return [Panel("battle", "Battle", html, "sheet", place, align="top" if low else "bottom")]
    if casts or scene.kind in hand.SPELL_KINDS:
        return [Panel("spread", SHEET_TITLES.get(scene.kind, "A spell is cast"), table, "sheet")]
    return []
