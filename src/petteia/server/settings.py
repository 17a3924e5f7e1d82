"""What the operator chose."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from petteia.server import limits

PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike


@dataclass(frozen=True)
class Smtp:
    host: str
    port: int
    implicit_tls: bool
    user: str
    password: str = field(repr=False)
    sender: str


@dataclass(frozen=True)
class Settings:
    """Each address is an origin: a scheme, a host and a port, with no slash after them."""

    url: str | None = None  # where friends reach a proxy in front of the server
    network_url: str | None = None  # where they reach this machine, if it listens beyond loopback
    local_url: str | None = None  # where this machine's own browser is sent
    other_local_urls: tuple[str, ...] = ()  # where that browser may have stored seats too
    password: str | None = None  # for making tables, in place of the one that the server made
    webhook_hosts: tuple[str, ...] = ()
    push_hosts: tuple[str, ...] = ()  # besides the browsers' own services
    smtp: Smtp | None = None
    backups: Path | None = None  # the folder of the daily backups
    max_tables: int = limits.TABLES
    weights: dict[str, str] = field(default_factory=dict)  # by game, a file for its bots

    @property
    def friends_url(self) -> str | None:
        """None if the server is for this machine alone."""
        return self.url or self.network_url


def new_password() -> str:
    """Easy to read out and to type, and with 79 bits too long to guess."""
    return "-".join("".join(secrets.choice(PASSWORD_LETTERS) for _ in range(4)) for _ in range(4))


def password_link(url: str, password: str) -> str:
    """The home page, which keeps the password from its fragment."""
    return f"{url}/#password={quote(password, safe='')}"
