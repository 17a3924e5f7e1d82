import petteia

EXTREMES = [(name, info.players[at]) for name, info in petteia.games().items() for at in (0, -1)]
