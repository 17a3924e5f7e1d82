"""The routes in the server's own schema, given values near to and far from what they ask."""

import json
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from petteia.server import limits
from tests.fuzzing import ANY_JSON, ODD_TEXT, seeded
from tests.server.helpers import Table, game_at

pytestmark = pytest.mark.slow

WORDS = ["xidit", "heroes", "human", "open", "easy", "order red", "always", "ask", "7", "map"]
# After one of these, every other request would be turned away at the door.
FINAL = ("/resign", "/reissue", "/start")
STAGES = ["waiting", "playing", "over"]
SENDERS = st.sampled_from([0, 0, 0, "host", None])


def fitting(schema, models):
    """Values of a schema's type, heedless of its bounds."""
    if "$ref" in schema:
        return fitting(models[schema["$ref"].rpartition("/")[2]], models)
    if "anyOf" in schema:
        return st.one_of([fitting(each, models) for each in schema["anyOf"]])
    if "properties" in schema:
        fields = {name: fitting(each, models) for name, each in schema["properties"].items()}
        needed = {name: fields.pop(name) for name in schema.get("required", [])}
        return st.fixed_dictionaries(needed, optional=fields)
    if schema.get("type") == "array":
        return st.lists(fitting(schema["items"], models), max_size=4)
    text = st.sampled_from(WORDS) | ODD_TEXT
    return {
        "string": text,
        "integer": st.integers(-1, 7) | st.integers(),
        "number": st.floats(),
        "boolean": st.booleans(),
        "null": st.none(),
        "object": st.dictionaries(text, text | ANY_JSON, max_size=2),
    }.get(schema.get("type"), ANY_JSON)


def sound(path, table):
    """The fields that chance would never get right."""
    if path == "/api/tables":
        return {"game": "xidit", "seats": ["human"] * 3}
    return {"prompt": table.get(0)["prompt"]} if path.endswith("/moves") else {}


def requests(schema, table, final):
    def of(path, method, route):
        body = route.get("requestBody", {}).get("content", {}).get("application/json", {})
        near = fitting(body.get("schema", {}), schema["components"]["schemas"])
        odd = ODD_TEXT.map(lambda text: quote(text, "", errors="replace").replace(".", "%2E"))
        part = st.integers(0, 3).map(str) | st.sampled_from(WORDS) | odd
        parts = {"id": st.just(table.made["id"])}
        query = {}
        for each in route.get("parameters", []):
            if each["in"] == "path":
                parts.setdefault(each["name"], part)
            elif each["in"] == "query" and each["name"] != "wait":
                query[each["name"]] = part
        return st.tuples(
            st.just(method),
            st.fixed_dictionaries(parts).map(path.format_map),
            st.fixed_dictionaries({}, optional=query),
            st.one_of(near, near, near, ANY_JSON),
        )

    return st.one_of(
        [
            of(path, method, route)
            for path, methods in schema["paths"].items()
            for method, route in methods.items()
            if final == (method == "delete" or path.endswith(FINAL))
        ]
    )


def table_at(http, stage):
    if stage == "waiting":
        return Table.new(http, "heroes", ["human", "open", "open"], waiting_room=True)
    return Table.of(http, game_at("xidit", 3, lambda game: stage != "over" or game.result))


def status_of(table, request, seat):
    method, path, query, fields = request
    body = json.dumps(fields | sound(path, table) if isinstance(fields, dict) else fields)
    headers = {"Content-Type": "application/json", **table.headers(seat)}
    response = table.http.request(method, path, params=query, content=body, headers=headers)
    assert response.status_code < 500
    assert response.status_code < 400 or response.json()["reason"]
    return response.status_code


@pytest.fixture
def http(serve, monkeypatch):
    monkeypatch.setattr(limits.Meter, "spend", lambda *_, **__: None)
    return serve()


@pytest.mark.parametrize("stage", STAGES)
def test_no_request_breaks_the_server_or_spoils_a_table(serve, http, stage):
    table, answers = table_at(http, stage), set()

    @seeded(100)
    @given(requests(http.app.openapi(), table, False), SENDERS)
    def send(request, seat):
        status = status_of(table, request, seat)
        answers.add(status if request[0] == "post" else None)

    send()
    assert 200 in answers and 422 in answers
    assert serve().get(table.path).json()["seats"] == table.get()["seats"]


def test_nor_does_one_that_ends_a_seat_or_a_table(http):
    schema, answers = http.app.openapi(), set()

    @seeded(30)
    @given(st.sampled_from(STAGES[:2]), st.data(), SENDERS)
    def send(stage, data, seat):
        table = table_at(http, stage)
        request = data.draw(requests(schema, table, True))
        answers.add(status := status_of(table, request, seat))
        deleted = request[:2] == ("delete", table.path) and status == 200
        assert http.get(table.path).status_code == (404 if deleted else 200)

    send()
    assert 200 in answers and len(answers) > 2
