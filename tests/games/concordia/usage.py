"""Which cards and forum tiles never took effect in some records, for `tools.soak`."""

import json

import petteia
from petteia.engine import bits
from petteia.games.concordia.rules.houses import accessible
from petteia.testing import position

# By a patrician's effect: whether it acts in this move at this step of its holder.
ACTS = {
    "borrow_colonist": lambda s, p, step, m: m.verb == "build" and not accessible(s, p) >> m.a & 1,
    "extra_steps": lambda s, p, step, m: m.verb == "move" and step.points > len(p.colonists),
    "cheaper_houses": lambda s, p, step, m: m.verb == "build",
    "sell_bonus": lambda s, p, step, m: step.kind == "sell_bonus" and m.verb == "sell",
    "marker_coins": lambda s, p, step, m: m.verb == "produce",
    "prefect_copies": lambda s, p, step, m: m == "as diplomat",
    "free_goods": lambda s, p, step, m: step.kind == "trade" and m == "buy 1 brick",
    "dearer_sales": lambda s, p, step, m: step.kind == "trade" and m.verb == "sell",
    "extra_trades": lambda s, p, step, m: step.kind == "trade" and m.b and len(step.traded) == 2,
    "any_surcharge": lambda s, p, step, m: m.verb == "take" and step.surcharged and m.a >= 3,
    "copy_row": lambda s, p, step, m: m.verb == "borrow",
    "tribune_exchange": lambda s, p, step, m: m.verb == "exchange" and p.tiles >> step.tile & 1,
    "extra_slots": lambda s, p, step, m: sum(p.goods) + sum(p.stored) > s.box.slots,
}


def unused(paths):
    everything, used = set(), set()
    for path in paths:
        record = json.loads(path.read_text())
        game = petteia.new("concordia", record["players"], int(record["seed"]), **record["options"])
        box = position(game).box
        dealt = [face for face, card in zip(box.face_of, box.cards, strict=True) if card.stack]
        everything |= {box.faces[face].id for face in (*box.starting_hand, *dealt)}
        everything |= {tile.id for tile in box.tiles}
        for seat, text in record["moves"]:
            move = box.by_text[text]
            if move.verb in ("play", "use"):
                used.add(text.partition(" ")[2])
            if box.tiles:
                s = position(game)
                for tile in [box.tiles[number] for number in bits(s.players[seat].tiles)]:
                    if not tile.citizen and ACTS[tile.effect](
                        s, s.players[seat], s.agenda[-1], move
                    ):
                        used.add(tile.id)
            game.play(seat, move)
        if any(score.get("forum") for score in game.result.scores):
            used.add("victoria")
    return sorted(everything - used)
