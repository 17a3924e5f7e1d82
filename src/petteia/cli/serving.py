"""The commands of someone who hosts games."""

from __future__ import annotations

from typing import Annotated

import typer

DEFAULT_PORT = 8750

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = DEFAULT_PORT,
    db: Annotated[
        str | None, typer.Option(help="The SQLite file.", show_default="in your data folder")
    ] = None,
    browser: Annotated[bool, typer.Option("--open/--no-open", help="Open a browser.")] = True,
) -> None:
    """Play in a browser."""
    from petteia.server.serve import serve

    serve(host, port, db, browser)
