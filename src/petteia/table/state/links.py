"""Invitations, and new links for seats whose people have lost theirs."""

from __future__ import annotations

from petteia.table.errors import Refused
from petteia.table.state.seating import HUMAN, hashed, new_token
from petteia.table.state.snapshot import TableState

KEPT_INVITATIONS = 50
OPERATOR = "Failing that, whoever runs the server can make one with `petteia link`."


def invite(state: TableState) -> str:
    code = new_token()
    seating = state.seating
    seating.invitations = [*seating.invitations, hashed(code)][-KEPT_INVITATIONS:]
    return code


def check_invitation(state: TableState, code: str) -> None:
    if hashed(code) not in state.seating.invitations:
        reason = "This link has been used or withdrawn. Ask the host for a new one."
        raise Refused(403, reason)


def reissue(state: TableState, number: int) -> str:
    """Revoke a seat's token. The code that is returned fetches a new one, once."""
    seat = state.seat(number)
    if seat.kind != HUMAN:
        raise Refused(409, "Only a person's seat has a link.")
    if state.seating.rematch is not None:
        raise Refused(409, "These links work at the rematch too, so make the new one there.")
    witnesses = [state.seat(other) for other in state.seating.witnesses(number)]
    if witnesses and not any(witness.key for witness in witnesses):
        reason = "Another guest must confirm it, so let them use their own new link first."
        raise Refused(409, f"{reason} {OPERATOR}")
    code = new_token()
    seat.key, seat.webhook, seat.player = None, None, None
    seat.claim, seat.claim_confirmed = hashed(code), False
    state.renew_prompt(number)
    state.announce(f"The host reissued {seat.mention}’s link. The old one no longer works.")
    return code


def confirm(state: TableState, witness: int, number: int, agreeing: bool) -> None:
    """A third person vouches that the seat's own person asked for the new link, or voids it."""
    seat = state.seat(number)
    if not state.seating.awaits_witness(number):
        raise Refused(409, "That seat has no new link that waits to be confirmed.")
    if witness not in state.seating.witnesses(number):
        raise Refused(403, "A new link is confirmed by a guest in another seat.")
    seat.claim, seat.claim_confirmed = seat.claim if agreeing else None, agreeing
    verb = "confirmed" if agreeing else "refused"
    state.announce(f"{state.seat(witness).mention} {verb} {seat.mention}’s new link.")


def reclaim(state: TableState, code: str, token: str, presented: str | None) -> int | None:
    """Give `token` the seat that the code was made for, if there is one.

    `presented` is a token that the caller already has.
    """
    seating, key = state.seating, hashed(code)
    number = next((n for n, seat in enumerate(seating.seats) if seat.claim == key), None)
    if number is None:
        return None
    seat, holder = seating.seats[number], seating.holder(presented or "")
    if holder is not None and not (holder.host and seat.host):
        reason = f"This link is for {seat.mention}, and you already have a place at this table."
        raise Refused(403, reason)
    if seating.awaits_witness(number):
        names = " or ".join(seating.seats[other].mention for other in seating.witnesses(number))
        raise Refused(409, f"{names} must first confirm this link, at the table. {OPERATOR}")
    seat.key, seat.claim = hashed(token), None
    seat.hears_from = state.chat[-1].number + 1 if state.chat else 0
    state.announce(f"{seat.mention}’s new link has been used.")
    return number
