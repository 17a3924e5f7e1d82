"""Tables in memory: each change is committed and then shown, and bots and clocks run."""
