"""What the JSON routes answer, as the OpenAPI schema shows it."""

from __future__ import annotations

from typing import Any

import msgspec
from fastapi import Request, Response
from pydantic import BaseModel, Field

from petteia.server.web.auth import link
from petteia.table.live.table import Table
from petteia.table.state.new_table import Keys


class Problem(BaseModel):
    reason: str
    rule: str | None = Field(description="The id of the rule that forbids a move.")


class Key(BaseModel):
    token: str
    url: str = Field(description="Opens the seat in a browser.")


class NewTableKeys(BaseModel):
    id: str
    seats: list[Key | None] = Field(description="Null for a seat that is not the caller's.")
    host: Key
    invitation: str | None = Field(description="A link, if a seat is open.")


class Uploaded(NewTableKeys):
    over: bool


class Seated(Key):
    seat: int


class Invitation(BaseModel):
    invitation: str = Field(description="A link. Its code follows the = sign.")


class ClockFace(BaseModel):
    left: float = Field(description="Seconds, when it was last started or stopped.")
    since: float | None = Field(description="When it was started, in Unix time, if it runs.")


class Occupant(BaseModel):
    name: str
    kind: str = Field(description='"human", "open" or a bot\'s name.')
    colour: int
    stand_in: str | None = Field(description="The bot that plays for this person.")
    resigned: bool
    clock: ClockFace | None


class UndoAsked(BaseModel):
    id: str
    seat: int
    agreed: list[int]


class TableStatus(BaseModel):
    view: dict[str, Any] | None = Field(description="Null in the waiting room.")
    seat: int | None = Field(description="The token's. Drawing lots may change it.")
    prompt: str | None = Field(description="Send it with the move. Null while the seat waits.")
    moves: list[str]
    started: bool
    over: bool
    can_undo: bool
    undo_request: UndoAsked | None
    paused: bool
    seats: list[Occupant]
    seed: str | None = Field(description="Only if somebody chose it.")


class ChatMessage(BaseModel):
    at: float
    name: str | None = Field(description="Null for an announcement.")
    text: str
    to: int | None = Field(description="The seat that a private message is for.")


class Chat(BaseModel):
    messages: list[ChatMessage]


class Log(BaseModel):
    events: list[str]


class Health(BaseModel):
    status: str
    version: str


def made(request: Request, keys: Keys) -> NewTableKeys:
    def key(token: str) -> Key:
        return Key(token=token, url=link(request, keys.id, token))

    return NewTableKeys(
        id=keys.id,
        seats=[key(token) if token else None for token in keys.tokens],
        host=key(keys.host),
        invitation=keys.invitation and link(request, keys.id, f"invitation={keys.invitation}"),
    )


def seen(table: Table, seat: int | None) -> Response:
    """A `TableStatus`. It follows every move, so it is written without the cost of a model."""
    state = table.state
    seating, prompt = state.seating, state.prompt_of(seat)
    view = state.game.view(seat).to_data() if state.started else None
    request = seating.undo_request
    data = {
        "view": view,
        "seat": seat,
        "prompt": prompt,
        "moves": view["moves"] if view and prompt else [],
        "started": state.started,
        "over": state.game.result is not None,
        "can_undo": seat is not None and state.started and state.can_undo(seat),
        "undo_request": request
        and {"id": request.id, "seat": request.seat, "agreed": request.agreed},
        "paused": seating.paused,
        "seats": [
            {
                "name": held.called,
                "kind": held.kind,
                "colour": held.colour,
                "stand_in": held.stand_in,
                "resigned": held.resigned,
                "clock": seating.timing
                and {"left": held.left, "since": held.since and table.clock.date_of(held.since)},
            }
            for held in seating.seats
        ],
        "seed": state.known_seed,
    }
    return Response(msgspec.json.encode(data, enc_hook=str), media_type="application/json")
