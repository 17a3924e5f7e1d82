"""The OpenAPI schema, laid out for the page at /docs."""

from __future__ import annotations

from typing import Any, NamedTuple

Json = dict[str, Any]


class Entry(NamedTuple):
    name: str
    type: str
    required: bool
    words: str


class Route(NamedTuple):
    method: str
    path: str
    words: str
    takes: list[Entry]
    answers: str


def outline(openapi: Json) -> Json:
    schemas = openapi["components"]["schemas"]
    sections: dict[str, list[Route]] = {}
    for path, methods in openapi["paths"].items():
        for method, route in methods.items():
            takes = [
                Entry(each["name"], f"{each['in']}", each["required"], each.get("description", ""))
                for each in route.get("parameters", ())
                if each["in"] != "path"
            ]
            body = _type(_content(route.get("requestBody", {}))).removesuffix(" or null")
            takes += _entries(schemas.get(body, {}))
            answers = _type(_content(route["responses"]["200"]))
            listed = Route(method.upper(), path, route.get("description", ""), takes, answers)
            sections.setdefault(route.get("tags", ["Other"])[0], []).append(listed)
    return {"sections": sections, "shapes": {n: _entries(s) for n, s in schemas.items()}}


def _content(holder: Json) -> Json:
    schema: Json = holder.get("content", {}).get("application/json", {}).get("schema", {})
    return schema


def _entries(schema: Json) -> list[Entry]:
    return [
        Entry(name, _type(field), name in schema.get("required", ()), field.get("description", ""))
        for name, field in schema.get("properties", {}).items()
    ]


def _type(schema: Json) -> str:
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if schema.get("type") == "array":
        return f"list of {_type(schema.get('items', {}))}"
    return str(schema.get("type", "object"))
