"""Sees what an uncompiled interpreter of abilities does while records are replayed."""

import sys

import petteia


def never_seen(wanted, readers, records):
    """`readers` maps a function to (its locals, its result) -> the names that the call used."""
    by_code = {function.__code__: reader for function, reader in readers.items()}
    wanted = set(wanted)

    def on_return(frame, event, result):
        if event == "return":
            wanted.difference_update(by_code[frame.f_code](frame.f_locals, result))

    def on_call(frame, event, _):
        if frame.f_code in by_code:
            frame.f_trace_lines = False
            return on_return
        return None

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        for record in records:
            petteia.load(record)
            if not wanted:
                break
    finally:
        sys.settrace(before)
    return sorted(wanted)
