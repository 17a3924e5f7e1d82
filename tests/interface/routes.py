"""By route: the parameters and body fields that it takes, and the fields that it gives."""

TABLE = (
    "view seat prompt moves started over can_undo undo_request undo_request.id "
    "undo_request.seat undo_request.agreed paused seats seats.name seats.kind seats.colour "
    "seats.stand_in seats.resigned seats.clock seats.clock.left seats.clock.since seed"
)
KEYS = "id seats seats.token seats.url host host.token host.url invitation"
ROUTES = {
    "GET /health": ("", "status version"),
    "GET /api/games": ("", ""),
    "POST /api/tables": (
        "petteia-password game seats options seed components names live_score waiting_room "
        "draw_lots private_messages hints clocks clocks.bank clocks.increment clocks.days",
        KEYS,
    ),
    "GET /api/tables/{id}": ("wait", TABLE),
    "DELETE /api/tables/{id}": ("", ""),
    "POST /api/tables/{id}/moves": ("prompt move then", TABLE),
    "POST /api/tables/{id}/undo": ("whole_turn", TABLE),
    "POST /api/tables/{id}/orders": ("orders", TABLE),
    "POST /api/tables/{id}/wait": ("", ""),
    "GET /api/tables/{id}/log": ("start", "events"),
    "GET /api/tables/{id}/record": ("", ""),
    "POST /api/tables/{id}/rematch": ("same_deal", KEYS),
    "POST /api/tables/{id}/branch": ("petteia-password moves seat", KEYS),
    "POST /api/records": (
        "petteia-password",
        "id seats seats.token seats.url host host.token host.url invitation over",
    ),
    "POST /api/tables/{id}/invitations": ("", "invitation"),
    "POST /api/tables/{id}/seats": ("invitation name seat", "token url seat"),
    "POST /api/tables/{id}/seats/{seat}": ("name colour choices move_to kind", TABLE),
    "POST /api/tables/{id}/seats/{seat}/reissue": ("", "invitation"),
    "POST /api/tables/{id}/room": ("seats draw_lots", TABLE),
    "POST /api/tables/{id}/start": ("", TABLE),
    "GET /api/tables/{id}/chat": (
        "",
        "messages messages.at messages.name messages.text messages.to",
    ),
    "POST /api/tables/{id}/chat": ("text to", ""),
    "POST /api/tables/{id}/stand-in": ("bot", TABLE),
    "POST /api/tables/{id}/resign": ("", TABLE),
    "POST /api/tables/{id}/clocks": ("paused", TABLE),
    "POST /api/tables/{id}/rewind": ("", TABLE),
    "POST /api/tables/{id}/consent": ("request agree", TABLE),
    "POST /api/tables/{id}/webhook": ("url", ""),
}
