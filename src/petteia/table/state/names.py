"""Compares people's names, and holds those of bots."""

from __future__ import annotations

import unicodedata
from functools import lru_cache

RESERVED = ("you", "the host")  # the table's own words for people
BOT_NAMES = ("Talos", "Circe", "Nestor", "Ariadne", "Daedalus", "Medea")  # one for each seat


@lru_cache(maxsize=4096)
def skeleton(name: str) -> str:
    """Equal for names that differ only in case, spacing, invisible marks or Unicode spelling."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    visible = (c for c in folded if unicodedata.category(c) != "Cf" and not _is_selector(c))
    return " ".join("".join(visible).split())


def _is_selector(character: str) -> bool:
    return unicodedata.name(character, "").startswith("VARIATION SELECTOR")
