import petteia
from tools.keep_interface import kept, offered


def test_the_public_interface_loses_nothing_and_all_of_it_is_pinned():
    pinned, now = kept(), offered()
    if petteia.COMPILED:  # compiled functions show no signature
        pinned, now = ({line for line in each if "petteia." not in line} for each in (pinned, now))
    assert sorted(pinned - now) == []
    assert sorted(now - pinned) == [], "Pin these with: python -m tools.keep_interface"
