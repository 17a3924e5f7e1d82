"""Renders the routes that are the same for everyone, to be shown before Python has loaded."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

from petteia.pages.host import Host
from petteia.pages.routing import Call
from petteia.site.device.app import ROUTES
from petteia.site.device.host import PAGE_VALUES

SUFFIXES = {"text/html": ".html", "application/json": ".json"}


class BuildHost:
    """As much of a host as a page without a table can use."""

    page_values = PAGE_VALUES

    async def run(self, function: Callable[..., Any], *arguments: object) -> Any:
        return function(*arguments)


def prebuild(folder: Path) -> dict[str, str]:
    """Write the files, and return each one's name by its route's path."""
    names = {}
    for route in ROUTES:
        for params in route.prebuilt() if route.prebuilt else ():
            reply = asyncio.run(route.answer(Call(cast(Host, BuildHost()), params)))
            path = route.path.format_map(params)
            name = f"prebuilt{path.rstrip('/') or '/home'}{SUFFIXES.get(reply.media_type, '')}"
            content = reply.content if isinstance(reply.content, bytes) else reply.content.encode()
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
            names[path] = name
    return names
