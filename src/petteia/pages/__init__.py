"""The pages and what they fetch, as one route table that every host serves."""

from petteia.pages import (
    analysis,
    cardboard,
    games,
    hints,
    lessons,
    puzzles,
    reviews,
    rules,
    tables,
)
from petteia.pages.routing import ROUTES

__all__ = [
    "ROUTES",
    "analysis",
    "cardboard",
    "games",
    "hints",
    "lessons",
    "puzzles",
    "reviews",
    "rules",
    "tables",
]
