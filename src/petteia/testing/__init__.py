"""The conformance suite that every game passes, and tools for testing rules. All seeded.

def test_conforms():
    conform(Subject("mygame", invariants=check, twin=swap_secrets), players=3, seed=1)
"""

from petteia.testing.conformance import conform
from petteia.testing.driver import Driver
from petteia.testing.positions import play_out, position, resume, snapshot
from petteia.testing.subject import NonConformance, Subject

__all__ = [
    "Driver",
    "NonConformance",
    "Subject",
    "conform",
    "play_out",
    "position",
    "resume",
    "snapshot",
]
