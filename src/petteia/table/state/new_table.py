"""New tables: the first state of each kind, and the tokens of whoever made it."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from petteia import catalogue
from petteia.bots.weights import is_learned
from petteia.engine import Game, Record, Setup
from petteia.engine.box import open_box
from petteia.engine.info import Value
from petteia.screen.players import tidy_name
from petteia.table.errors import Refused
from petteia.table.state import actions, player_clocks, waiting_room
from petteia.table.state.seating import (
    HUMAN,
    OPEN,
    Room,
    Seat,
    Seating,
    TimeControl,
    hashed,
    new_token,
)
from petteia.table.state.snapshot import Instant, StoredMove, TableState


class Keys(NamedTuple):
    """A table's secrets for its host. Only their hashes are stored."""

    id: str
    tokens: list[str | None]
    host: str
    invitation: str | None


def first_state(
    game: Game, seating: Seating, now: Instant, id: str = ""
) -> tuple[TableState, Keys]:
    """People who have no key yet are the caller's."""
    for seat in seating.seats:
        seat.host |= seat.kind == HUMAN and not seat.key
    seating.name_bots()
    keys = host_keys(id or secrets.token_hex(8), seating)
    record = game.record()
    moves = [StoredMove(seat, text, False) for seat, text in record.moves]
    state = TableState(replace(record, moves=()), game, seating, moves, at=now)
    for number, seat in enumerate(seating.seats):
        seat.read = game.log_length(number)
    player_clocks.fill(seating)
    state.open()
    state.settle(None)
    return state, keys


def host_keys(id: str, seating: Seating) -> Keys:
    """New tokens for the host and the host's seats. Those that exist go on working."""
    tokens = [seating.add_token(n) if seat.host else None for n, seat in enumerate(seating.seats)]
    invitation = new_token() if seating.has_open_seat() else None
    seating.invitations += [hashed(invitation)] if invitation else []
    return Keys(id, tokens, seating.add_token(None), invitation)


class Choices(Protocol):
    """What the form for a new table asks, besides the game and its seats."""

    solo_opponent: str
    names: list[str]
    seed: str | int | None
    live_score: bool
    private_messages: bool
    hints: bool | None


def seating_for(
    setup: Setup, kinds: list[str], chosen: Choices, timing: TimeControl | None
) -> Seating:
    seats = open_box(setup).seats
    kinds = kinds + [waiting_room.checked_kind(setup.info, chosen.solo_opponent)] * (
        seats - len(kinds)
    )
    names = [*chosen.names, *[""] * seats]
    return Seating(
        [Seat(kind, name) for kind, name in zip(kinds, names, strict=False)],
        live_score=chosen.live_score,
        seed_known=chosen.seed is not None,
        private_messages=chosen.private_messages,
        hints=is_learned(setup.info) and chosen.hints is not False,
        hints_only_alone=chosen.hints is None,
        timing=timing,
    )


def seating_of_record(record: Record, game: Game) -> Seating:
    """Every seat is a person's."""
    names = [*record.names, *[""] * game.seats]
    seats = [Seat(HUMAN, tidy_name(name)) for name in names[: game.seats]]
    return Seating(seats, seed_known=game.result is None)


def deal(
    setup: Setup,
    seed: int | str | None,
    seating: Seating,
    options: Mapping[str, Value],
    draw_lots: bool,
    waiting: bool,
) -> Game:
    """Deal a table's game, and note what was chosen. In a waiting room it is dealt again later."""
    seating.chosen = waiting_room.open_room(setup, seating.seats, options, draw_lots)
    if waiting:
        seating.room = seating.chosen
    elif draw_lots:
        setup = waiting_room.seat_players(setup, seating.seats, seating.chosen)
    return catalogue.start(setup, seed)


def rematch_id(id: str, old: TableState) -> str:
    """It follows from the table's own, so two requests at once cannot make two tables."""
    return old.seating.rematch or hashed(f"rematch of {id}")[:16]


def announce_rematch(state: TableState, id: str) -> None:
    if state.seating.rematch is None:
        state.seating.rematch = id
        state.announce("The host has set up a rematch.")


def rematch(id: str, old: TableState, same_deal: bool) -> tuple[Game, Seating]:
    """The same people, tokens and settings, under the newest rules."""
    record, before = old.finished_record(), old.seating
    seating = Seating(
        [_seat_for_rematch(seat, id, rematch_id(id, old)) for seat in before.seats],
        host_key=before.host_key,
        aliases=dict(before.aliases),
        live_score=before.live_score,
        seed_known=same_deal,
        private_messages=before.private_messages,
        hints=before.hints,
        hints_only_alone=before.hints_only_alone,
        timing=before.timing,
        previous=id,
        host_player=before.host_player,
        club=before.club,
    )
    chosen = before.chosen or Room(record.options)
    options = chosen.options | waiting_room.seat_options(old.game.info, before.seats)
    setup = catalogue.rematch_setup(replace(record, options=options))
    guests = any(seat.kind in (HUMAN, OPEN) and not seat.host for seat in seating.seats)
    seed = record.seed if same_deal else None
    return deal(setup, seed, seating, options, chosen.draw_lots, guests), seating


def _seat_for_rematch(old: Seat, old_id: str, new_id: str) -> Seat:
    if old.kind == HUMAN and old.key is None and not old.host:  # its new link was never used
        return Seat(OPEN, old.name, colour=old.colour)
    seat = Seat(old.kind, old.name, old.key, old.host, colour=old.colour, player=old.player)
    if old.webhook is not None:
        seat.webhook = replace(old.webhook, link=old.webhook.link.replace(old_id, new_id))
    if old.orders is not None:
        seat.orders = {name: order.lasting() for name, order in old.orders.items()}
    return seat


def practice(old: TableState, moves: int, number: int, bot: str | None) -> tuple[Game, Seating]:
    """Play on from a moment of a finished game. Its bots stay, and `bot` plays for its people."""
    made, name = len(old.finished_record().moves), old.seat(number).name
    if moves >= made:
        raise Refused(422, f"This game was over after {made} moves.")
    bots = [seat.kind for seat in old.seating.seats if seat.kind not in (HUMAN, OPEN)]
    bot = bot or next(iter(bots), actions.usual_stand_in(old))
    seats = [
        Seat(seat.kind if seat.kind in bots else bot, "", colour=seat.colour)
        for seat in old.seating.seats
    ]
    seats[number].kind, seats[number].name = HUMAN, name
    game = old.game_after(moves)
    game.rewound = False
    hints, live_score = is_learned(game.info), old.seating.live_score
    return game, Seating(seats, live_score=live_score, seed_known=True, hints=hints, practice=True)
