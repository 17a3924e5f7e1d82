"""What the bots' worker runs."""

import pickle
from typing import Any


def run(job: Any) -> bytes:
    """Call a pickled function. The answer is its pickled result and exception."""
    try:
        function, arguments = pickle.loads(job.to_bytes())
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        return pickle.dumps((None, error))
