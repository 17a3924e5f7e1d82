"""What the bots' worker runs."""

import pickle
from typing import Any

from petteia.bots import worker
from petteia.bots.names import searches
from petteia.bots.weights import shipped_evaluator
from petteia.engine import View


def run(job: Any) -> bytes:
    """Call a pickled function. The answer is its pickled result and exception."""
    try:
        function, arguments = pickle.loads(job.to_bytes())
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        return pickle.dumps((None, error))


def choose(name: str, seed: int, view: View, spent: float) -> tuple[str, float]:
    """Fetching NumPy and the weights must not use up the bot's first turn."""
    if searches(name):
        shipped_evaluator(view.info)
    return worker.choose(name, seed, view, spent)
