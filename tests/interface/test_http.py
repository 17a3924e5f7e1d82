"""The routes and fields of docs/http.md, and of the server's own page /docs."""

import pytest

from tests.interface.routes import ROUTES

PASSWORD = {"Petteia-Password": "sesame"}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def fields(schema, named):
    """The dotted names of a JSON schema's fields, whatever its classes are called."""
    schema = named[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    for inner in [*schema.get("anyOf", []), *filter(None, [schema.get("items")])]:
        yield from fields(inner, named)
    for name, inner in schema.get("properties", {}).items():
        yield name
        yield from (f"{name}.{field}" for field in fields(inner, named))


@pytest.fixture(scope="module")
def openapi(http):
    return http.get("/openapi.json").json()


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_keeps_its_fields(openapi, route):
    def of(part):
        schema = part.get("content", {}).get("application/json", {}).get("schema", {})
        return set(fields(schema, openapi["components"]["schemas"]))

    method, path = route.split()
    operation = openapi["paths"][path][method.lower()]
    parameters = {parameter["name"] for parameter in operation.get("parameters", [])}
    takes, gives = ROUTES[route]
    assert set(takes.split()) <= parameters | of(operation.get("requestBody", {}))
    assert set(gives.split()) <= of(operation["responses"].get("200", {}))


def test_a_program_plays_a_game_and_uploads_its_record(http):
    asked = {
        "game": "concordia",
        "seats": ["human", "open"],
        "options": {"max_rounds": 1},
        "seed": "7",
        "names": ["Ada"],
    }
    made = http.post("/api/tables", json=asked, headers=PASSWORD).json()
    table, first = f"/api/tables/{made['id']}", made["seats"][0]
    assert first["url"].endswith(f"#{first['token']}")
    assert made["seats"][1] is None
    claim = {"invitation": made["invitation"].partition("#invitation=")[2], "name": "Bo"}
    second = http.post(f"{table}/seats", json=claim).json()
    assert second["seat"] == 1
    keys = [bearer(first["token"]), bearer(second["token"])]
    assert http.post(f"{table}/orders", json={"orders": {}}, headers=keys[0]).status_code == 200
    assert http.get(f"{table}/record").status_code == 403
    assert http.get(table, headers=keys[1]).json()["prompt"] is None

    prompt = http.get(table, params={"wait": 60}, headers=keys[0]).json()["prompt"]
    turn = {"prompt": prompt, "move": "play mercator", "then": ["sell 2 food", "done"]}
    minimal = keys[0] | {"Prefer": "return=minimal"}
    assert http.post(f"{table}/moves", json=turn, headers=minimal).status_code == 204
    assert http.post(f"{table}/moves", json=turn, headers=keys[0]).status_code == 409

    seen = http.get(table, headers=keys[1]).json()
    assert "play mercator" in seen["moves"]
    turn = {"prompt": seen["prompt"], "move": "play mercator", "then": ["buy 2 cloth"]}
    refused = http.post(f"{table}/moves", json=turn, headers=keys[1])
    assert (refused.status_code, refused.json()["rule"]) == (422, "MERC-3")
    seen = http.post(f"{table}/moves", json=turn | {"then": ["done"]}, headers=keys[1]).json()
    assert seen["over"]
    assert seen["view"]["result"]["winners"]

    record = http.get(f"{table}/record").json()
    assert record["names"] == ["Ada", "Bo"]
    uploaded = http.post("/api/records", json=record, headers=PASSWORD).json()
    assert (
        http.get(f"/api/tables/{uploaded['id']}").json()["view"] == http.get(table).json()["view"]
    )


def test_errors_have_a_reason_and_a_status(http):
    asked = {"game": "xidit", "seats": ["human"] * 3}
    answers = {
        401: http.post("/api/tables", json=asked),
        404: http.get("/api/tables/nothing"),
        413: http.post("/api/records", content=b" " * 2_100_000, headers=PASSWORD),
        422: http.post("/api/tables", json=asked | {"game": "chess"}, headers=PASSWORD),
    }
    for status, answer in answers.items():
        assert answer.status_code == status
        assert answer.json().keys() >= {"reason", "rule"}
    assert http.get("/health").status_code == http.get("/docs").status_code == 200
