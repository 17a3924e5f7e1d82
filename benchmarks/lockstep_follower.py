"""The baseline's side of `lockstep.py`. It runs under the first release, and speaks JSON lines."""

import json
import sys
import time

import petteia

if __name__ == "__main__":
    name, players, seed, level = json.loads(input())
    game = petteia.new(name, players, seed)
    bots = [petteia.bot(level, seed + 1 + seat) for seat in range(game.seats)]
    petteia.bot("normal", 0).choose(game.view(game.to_move[0]))  # loads NumPy and the weights
    print(json.dumps(game.record().to_json()), flush=True)
    for line in sys.stdin:
        seat, move = json.loads(line)  # no move means that the seat is to choose one
        legal, seconds = sorted(map(str, game.legal_moves(seat))), 0.0
        if move is None:
            view, began = game.view(seat), time.thread_time()
            move = str(bots[seat].choose(view))
            seconds = time.thread_time() - began
        game.play(seat, move)
        places = game.result and game.result.places
        print(json.dumps([legal, move, seconds, places]), flush=True)
