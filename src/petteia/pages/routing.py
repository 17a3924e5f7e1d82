"""The route table: how a route is declared, what it is given, and what it answers."""

from __future__ import annotations

import inspect
import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import msgspec

from petteia import catalogue
from petteia.client import TEMPLATES
from petteia.engine import GameInfo, SetupError
from petteia.pages.host import Host
from petteia.table.errors import Refused
from petteia.table.live import access
from petteia.table.live.table import Table

T = TypeVar("T")
Json = dict[str, Any]
Params = Mapping[str, str]
Text = Annotated[str, msgspec.Meta(max_length=200)]
NO_PAGE = "There is nothing at this address."


class Body(msgspec.Struct, forbid_unknown_fields=True):
    """The base of what a request may carry."""


class Reply(NamedTuple):
    content: str | bytes
    media_type: str = "text/html"
    filename: str = ""  # saved under this name, rather than shown
    private: bool = False  # holds a seat's secrets, so is never cached
    framed: bool = False  # our own pages may show it in a frame


@dataclass(frozen=True)
class Call:
    """One request. Whatever it cannot supply is refused, with the reason."""

    host: Host
    params: Params = field(default_factory=dict)
    query: Params = field(default_factory=dict)
    content: bytes = b""
    token: str | None = None

    def body(self, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(self.content or b"{}", type=kind)
        except msgspec.ValidationError as error:
            raise Refused(422, f"The request is not as expected: {str(error)[:200]}.") from None
        except (msgspec.DecodeError, RecursionError, UnicodeError):
            raise Refused(422, "The request is not valid JSON.") from None

    def number(self, name: str) -> int:
        """A whole number from the path, or else from the query."""
        text = self.params.get(name, self.query.get(name, ""))
        if not re.fullmatch(r"-?[0-9]{1,18}", text):
            raise Refused(422, f"{name}: this must be a whole number.")
        return int(text)

    def game(self) -> GameInfo:
        try:
            return catalogue.find(self.params["game"])
        except SetupError as error:
            raise Refused(404, str(error)) from None

    async def table(self) -> Table:
        return await self.host.tables.table(self.params["id"])

    def seat(self, table: Table) -> int:
        return access.seat_of(table.state.seating, self.token)

    def viewer(self, table: Table) -> int | None:
        """The caller's seat, or None for a spectator."""
        return access.viewer_of(table.state.seating, self.token)

    def page(self, template: str, /, **values: Any) -> Reply:
        return Reply(TEMPLATES.render(template, **self.host.page_values, **values))


Answer = Reply | str | Json  # a string is HTML
Handler = Callable[[Call], Answer] | Callable[[Call], Awaitable[Answer]]
H = TypeVar("H", bound=Handler)


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    handler: Handler
    prebuilt: Callable[[], Iterable[Params]] | None = None
    makes_tables: bool = False

    async def answer(self, call: Call) -> Reply:
        """A handler that is not a coroutine is taken to be slow work."""
        answer: Any
        if inspect.iscoroutinefunction(self.handler):
            answer = await self.handler(call)
        else:
            answer = await call.host.run(self.handler, call)
        if isinstance(answer, Reply):
            return answer
        if isinstance(answer, str):
            return Reply(answer)
        return Reply(msgspec.json.encode(answer, enc_hook=str), "application/json")


class Routes(list[Route]):
    def route(
        self,
        method: Literal["GET", "POST", "DELETE"],
        path: str,
        *,
        prebuilt: Callable[[], Iterable[Params]] | None = None,
        makes_tables: bool = False,
    ) -> Callable[[H], H]:
        """Declare a route. The first whose path fits is taken.

        `prebuilt` lists the parameters for which the static site holds the answer as a file, to be
        shown before Python loads. `makes_tables` has a server ask for its password.
        """

        def declare(handler: H) -> H:
            self.append(Route(method, path, handler, prebuilt, makes_tables))
            return handler

        return declare


ROUTES = Routes()
route = ROUTES.route


def once() -> list[Params]:
    return [{}]


def each_game() -> list[Params]:
    return [{"game": name} for name in catalogue.games()]
