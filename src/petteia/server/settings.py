"""What the operator chose."""

from __future__ import annotations

from dataclasses import dataclass

from petteia.server import limits


@dataclass(frozen=True)
class Settings:
    url: str | None = None  # where friends reach a proxy in front of us, without the last slash
    network_url: str | None = None  # where they reach this machine, if it listens beyond loopback
    password: str | None = None  # for making tables
    webhook_hosts: tuple[str, ...] = ()  # each a scheme, a host and a port: see webhooks.origin_of
    max_tables: int = limits.TABLES
