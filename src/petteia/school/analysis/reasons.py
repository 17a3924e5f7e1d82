"""Why one plan is better than another, worded from how the two play out in the same worlds.

Only a difference in the better plan's favour is a reason. It must hold in every world or, if it
is a mean, be two standard errors from zero.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from petteia.engine.words import count, listed, signed, who
from petteia.school.analysis.findings import Explanation, Reason
from petteia.school.analysis.outlook import Amounts, Outlook, commonest, sure_changes
from petteia.school.analysis.plans import uncapitalised
from petteia.school.analysis.threats import THE_END, threats_after

SEQUEL_WORLDS = 4
PLAYOUT_CHOICES = 1000  # about how many go into projecting a plan's final score
LEAST_PLAYOUTS = 4  # to compare two projections


def explain(better: Outlook, other: Outlook | None, scored: bool, project: bool) -> Explanation:
    """`scored` allows the live score to be told. To `project` takes about a second."""
    worlds = range(min(SEQUEL_WORLDS, len(better.ends)))
    sequels = [better.sequel(world) for world in worlds]
    threats = threats_after(better)
    why = Explanation([], threats=[threat.text for threat in threats])
    likely = sequels[commonest(each.reply for each in sequels)]
    if likely.reply:
        why.reply = f"{who(likely.reply[0])} may answer: {uncapitalised(likely.reply[1])}."
    if follow_up := sequels[commonest(each.follow_up for each in sequels)].follow_up:
        why.follow_up = f"You could go on: {uncapitalised(follow_up)}."
    finals = _final_scores(better) if project and scored else []
    why.projection = {
        name: round(fmean(f[name] for f in finals), 1) for name in (finals or [{}])[0]
    }
    if other is None:
        return why

    changes = sure_changes(other.assets, better.assets)
    points = sure_changes(other.scores, better.scores) if scored else {}
    why.reasons += [*_gains(changes), *_score(points)]
    faced = {threat[:2] for threat in threats}
    for threat in threats_after(other):
        if threat[:2] not in faced:
            text = f"It meets a threat. {threat.text}"
            subject = threat.subject if threat.subject == THE_END else _plural(threat.subject)
            why.reasons.append(Reason("defence", text, subject, 1))
    later = [other.sequel(world).assets for world in worlds]
    why.reasons += _follow_up(later, [each.assets for each in sequels], changes)
    if len(finals) >= LEAST_PLAYOUTS:
        why.reasons += _projection(_final_scores(other, len(finals)), finals)
    why.reasons += _estimate(better, other) if not why.reasons else []
    losses = [_more(number, asset) for asset, number in changes.items() if number < 0]
    losses += [_more(points["total"], "point now|points now")] if points.get("total", 0) < 0 else []
    if losses and why.reasons:
        why.price = f"That is worth having {listed(losses)}."
    return why


def _plural(asset: str) -> str:
    return asset.partition("|")[2]


def _more(number: float, asset: str) -> str:
    """Such as "2 more houses" or "1 less gold"."""
    one, many = asset.split("|")
    size = round(abs(number), 1)
    word = "more" if number > 0 else "less" if one == many else "fewer"
    return f"{size:g} {word} {one if size == 1 else many}"


def _gains(changes: Amounts) -> list[Reason]:
    gains = {asset: number for asset, number in changes.items() if number > 0}
    if not gains:
        return []
    first = next(iter(gains))
    text = f"It leaves you {listed(_more(n, asset) for asset, n in gains.items())}."
    return [Reason("gain", text, _plural(first), gains[first])]


def _score(points: Amounts) -> list[Reason]:
    if points.get("total", 0) <= 0:
        return []
    parts = [f"{signed(n)} {_category(name)}" for name, n in points.items() if name != "total"]
    text = f"It scores {_more(points['total'], 'point|points')} now"
    text += f" ({', '.join(parts)})." if parts else "."
    return [Reason("score", text, "points", points["total"])]


def _category(name: str) -> str:
    return f"for {name.replace('_', ' ').capitalize()}"


def _clear_gains(before: Sequence[Amounts], after: Sequence[Amounts]) -> dict[str, float]:
    found = {}
    for name in after[0] if len(after) > 1 else ():
        gaps = [new[name] - old[name] for old, new in zip(before, after, strict=True)]
        if fmean(gaps) > 2 * stdev(gaps) / sqrt(len(gaps)):
            found[name] = fmean(gaps)
    return found


def _follow_up(other: Sequence[Amounts], better: Sequence[Amounts], now: Amounts) -> list[Reason]:
    """What it prepares: gains that are not there yet."""
    gains = {
        a: n for a, n in _clear_gains(other, better).items() if n >= max(0, now.get(a, 0)) + 0.5
    }
    if not gains:
        return []
    first = next(iter(gains))
    parts = [_more(max(1, round(number)), asset) for asset, number in gains.items()][:2]
    text = f"After your next move you can expect about {listed(parts)}."
    return [Reason("follow-up", text, _plural(first), gains[first])]


def _final_scores(outlook: Outlook, playouts: int | None = None) -> list[Amounts]:
    first, choices = outlook.final_score(0)
    playouts = playouts or max(2, PLAYOUT_CHOICES // max(1, choices))
    rest = [outlook.final_score(world)[0] for world in range(1, min(playouts, len(outlook.ends)))]
    return [first, *rest] if first and all(rest) else []


def _projection(other: Sequence[Amounts], better: Sequence[Amounts]) -> list[Reason]:
    gains = _clear_gains(other, better) if len(other) == len(better) else {}
    gains = {name: gap for name, gap in gains.items() if gap >= 1}
    if not gains or ("total" in better[0] and "total" not in gains):
        return []
    parts = [f"+{gap:.0f} {_category(name)}" for name, gap in gains.items() if name != "total"]
    text = f"In {count(len(better), 'playout')} to the end it scored more"
    text += f", by {gains['total']:.0f} on average" if "total" in gains else ""
    text += f" ({', '.join(parts)})." if parts else "."
    return [Reason("projection", text, "final score", gains.get("total", max(gains.values())))]


def _estimate(better: Outlook, other: Outlook) -> list[Reason]:
    """With no concrete difference to name, only the evaluation is left."""
    margin = better.chance - other.chance
    if margin < 0.005:
        return []
    text = f"The bots rate its position higher: {better.chance:.1%} against {other.chance:.1%}."
    return [Reason("estimate", text, "position", margin)]
