"""The analysis board of a finished game: its moments, the bot's plans, and lines of one's own."""

from __future__ import annotations

from itertools import chain

from petteia.bots.weights import is_learned
from petteia.client import TEMPLATES
from petteia.engine import Game, View
from petteia.pages.routing import Call, Json, Reply, route
from petteia.pages.tables import table_page
from petteia.pages.variations import Line, analyse, drawn, played_on, seat_shown
from petteia.school.analysis import hints
from petteia.school.analysis.decisions import decisions_in, is_worth_judging, positions_of
from petteia.school.analysis.plans import is_whole
from petteia.screen.narration import narrated
from petteia.screen.players import Roster
from petteia.screen.scene import Pen
from petteia.table.errors import Refused
from petteia.table.state.snapshot import TableState

TAB = '<button data-tab="analysis">Analysis</button>'
LONGEST_DECISION = 80  # moves, with those of rivals who choose at the same time


async def _finished(call: Call, learned: bool = False) -> tuple[TableState, Line]:
    """Only a finished game is opened, since any seat's view of it can be asked for."""
    state, body = (await call.table()).state, call.body(Line)
    made = len(state.finished_record().moves)
    if body.at > made:
        raise Refused(404, f"This game has {made} moves.")
    if learned and not is_learned(state.game.info):
        raise Refused(404, f"{state.game.info.title} has no learned evaluation to analyse with.")
    return state, body


@route("GET", "/tables/{id}/replay")
@route("GET", "/tables/{id}/review")
async def analysis_page(call: Call) -> Reply:
    (await call.table()).state.finished_record()
    return await table_page(call, "analysis.html")


@route("POST", "/tables/{id}/moment")
async def moment(call: Call) -> Json:
    return await call.host.run(_moment, *await _finished(call))


def _moment(state: TableState, body: Line) -> Json:
    last = [move[:2] for move in state.moves[max(0, body.at - 1) : body.at]]
    game = state.game_after(body.at - len(last))
    moments = played_on(game, last)
    whole = body.solving and bool(body.line) and is_whole(game.view(body.eyes), body.moves)
    moments = played_on(game, body.line) if body.line else moments
    seat = seat_shown(game, body.eyes)
    roster = state.seating.roster(body.eyes, game.result is not None)
    found = drawn(moments, seat, roster, None if whole else body.draft, "" if body.solving else TAB)
    open_secrets = body.eyes is None and game.info.has_secrets(game.options)
    return found | {"whole": whole, "secrets": _secrets(game, roster) if open_secrets else ""}


def _secrets(game: Game, roster: Roster) -> str:
    """What each seat's screen tells that a spectator's does not."""
    public = set(chain(*narrated(game.view(None), roster).values()))
    by_seat = {
        seat: [
            line
            for line in chain(*narrated(game.view(seat), roster).values())
            if line not in public
        ]
        for seat in range(game.seats)
    }
    return TEMPLATES.macros("coach.html").secrets(Pen(roster), by_seat)


def _position(state: TableState, body: Line) -> Game:
    return played_on(state.game_after(body.at), body.line)[-1]


@route("POST", "/tables/{id}/plans")
async def plans(call: Call) -> str:
    """The chances and, for the seat whose knowledge is shown, the best plans."""
    state, body = await _finished(call, learned=True)
    game = await call.host.run(_position, state, body)
    seat = seat_shown(game, body.eyes)
    if game.result is not None:
        return ""
    view = game.view(seat)
    chances, advice = await analyse(call.host, hints.chances, view), None
    if len(view.legal_moves()) > 1:
        played = () if body.line else await call.host.run(_played, state, body.at, game, view)
        advice = await analyse(call.host, hints.hints, view, True, played)
    pen = Pen(state.seating.roster(body.eyes))
    return TEMPLATES.macros("coach.html").analysed(pen, chances, advice, bool(body.line))


def _played(state: TableState, at: int, game: Game, view: View) -> tuple[str, ...]:
    """What the view's seat went on to do."""
    moves = [move[:2] for move in state.moves[at : at + LONGEST_DECISION]]
    if is_worth_judging(view):
        own = (
            each
            for each in decisions_in(positions_of(game, moves), moves)
            if each.seat == view.seat
        )
        if decision := next(own, None):
            return decision.moves
    return tuple(move for seat, move in moves if seat == view.seat)[:1]


@route("POST", "/tables/{id}/reply")
async def reply(call: Call) -> Json:
    """The bot's plan for the seat to move, to go on a line."""
    state, body = await _finished(call, learned=True)
    game = await call.host.run(_position, state, body)
    if not game.to_move:
        raise Refused(409, "This line has reached the end of the game.")
    seat, line = game.to_move[0], []
    for move in await analyse(call.host, hints.usual_plan, game.view(seat)):
        if move in game.legal_moves(seat):
            game.play(seat, move)
            line.append((seat, move))
    return {"line": line}


@route("POST", "/tables/{id}/verdict")
async def verdict(call: Call) -> Json:
    """Judge another try at a decision."""
    state, body = await _finished(call, learned=True)
    if not body.line:
        raise Refused(422, "There is no move to judge.")
    view = (await call.host.run(state.game_after, body.at)).view(body.eyes)
    found = await analyse(call.host, hints.judge, view, body.moves, True, True)
    pen = Pen(state.seating.roster(body.eyes))
    return {
        "good": not found,
        "html": TEMPLATES.macros("coach.html").verdict(pen, not found, found),
    }
