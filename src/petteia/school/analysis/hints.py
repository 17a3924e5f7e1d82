"""The best few plans for a seat's turn."""

from __future__ import annotations

from petteia.bots import advice
from petteia.engine import View
from petteia.school.analysis.plans import PlanSummary, summarise

PLANS = 3


def hints(view: View) -> list[PlanSummary]:
    return [summarise(view, plan.moves, plan.chance) for plan in advice.hard_plans(view, PLANS)]
