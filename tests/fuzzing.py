"""Hypothesis settings and strategies that several tests share."""

import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

# FUZZ=50 tries fifty times as many examples, and fresh ones.
EFFORT = int(os.environ.get("FUZZ", "1"))

ODD_TEXT = st.text(st.characters(), max_size=9) | st.sampled_from(
    ["", " ", "\0", "\ud800", "-1", "9" * 30, "٣", "²", "<b>", "{0}", "%s", "[seat:0]", "../"]
)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | ODD_TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(ODD_TEXT, inner, max_size=3),
    max_leaves=6,
)


def seeded(examples):
    return settings(
        max_examples=examples * EFFORT,
        derandomize=EFFORT == 1,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
