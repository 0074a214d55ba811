"""Every point on some lines where a rule with smooth scores changes its action."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..model.arrays import EPSILON, Flags, Floats, Indices
from ..model.bayes_rule import BayesRule
from .partition import Bundle, Partition

SUBDIVISION = np.linspace(0, 1, 9)


class _Brackets(NamedTuple):
    """Intervals whose ends take different actions. The last axis of every array counts the intervals."""

    line: Indices
    ends: Floats  # (2, n)
    actions: Indices  # (2, n)
    scores: Floats  # (2, actions, n)


def cut_by_scores(rule: BayesRule, bundle: Bundle, knots: Floats, rough: bool) -> tuple[Partition, Floats]:
    """The partition, and for each line the least lead that the winner has at a dip between crossings.

    A change of sign between knots shows one crossing, but hides a close pair. So wherever the curvature
    of the scores leaves room for more, the interval is scanned again, more finely.
    """
    distinct = np.ones(knots.shape, dtype=bool)
    distinct[:, 1:] = knots[:, 1:] > knots[:, :-1]
    line, t = np.nonzero(distinct)[0], knots[distinct]
    run, found, dips = line, [], np.full(len(knots), np.inf)
    with np.errstate(all="ignore"):
        for depth in range(depths := 3 if rough else 12):
            scores = rule.scores(bundle.points(line, t))
            actions, joined = rule.choose(scores), run[1:] == run[:-1]
            if depth == 0:
                first = actions[np.append(True, ~joined)]
            doubtful, dip_at, dip = _inspect(scores, actions, np.where(joined, t[1:] - t[:-1], np.nan))
            if depth == depths - 1 or doubtful.sum() > 64 * len(knots) + 4096:  # the latter is noise
                doubtful[:] = False
            np.minimum.at(dips, line[dip_at], np.where(doubtful[dip_at], np.inf, dip))
            at = np.flatnonzero(joined & ~doubtful & (actions[1:] != actions[:-1])) + np.array([[0], [1]])
            found.append(_Brackets(line[at[0]], t[at], actions[at], scores[:, at].swapaxes(0, 1)))
            if not len(again := np.flatnonzero(doubtful)):
                break
            t = (t[again, None] * (1 - SUBDIVISION) + t[again + 1, None] * SUBDIVISION).ravel()
            line, run = np.repeat(line[again], len(SUBDIVISION)), np.repeat(again, len(SUBDIVISION))
        line, t, after = _solve(rule, bundle, _joined(found), 1e-4 if rough else 1e-11)
    return Partition.from_changes(rule.action_of[first], line, t, rule.action_of[after]), dips


def _inspect(scores: Floats, actions: Indices, width: Floats) -> tuple[Flags, Indices, Floats]:
    """Which intervals may hide crossings; and which hold a dip in the winner's lead, and how low it goes."""
    index = np.arange(len(width))
    rivals = scores[1:] - scores[:1] if len(scores) == 2 else scores

    def against_winner(values: Floats) -> Floats:
        return values if len(scores) == 2 else values - values[actions[:-1], index]

    slope = (rivals[:, 1:] - rivals[:, :-1]) / width
    curvature = np.full(rivals.shape, np.nan)
    curvature[:, 1:-1] = (slope[:, 1:] - slope[:, :-1]) / (width[1:] + width[:-1])
    curvature[np.isinf(curvature)] = np.nan
    left, right = against_winner(rivals[:, :-1]), against_winner(rivals[:, 1:])
    curve_left, curve_right = against_winner(curvature[:, :-1]), against_winner(curvature[:, 1:])
    bend = np.fmax(np.abs(curve_left), np.abs(curve_right)) * (width * width)
    # A parabola strays bend/4 from its chord and is monotone if it rises by more than bend. Allow double.
    rival, at = np.nonzero(np.abs(right - left) < 2 * bend)
    left, right, bend = left[rival, at], right[rival, at], bend[rival, at]
    clearance = np.where(left * right > 0, np.minimum(np.abs(left), np.abs(right)), 0)
    noise = 1e-12 * (1 + np.abs(scores[actions[at], at]))
    doubtful = np.zeros(len(width), dtype=bool)
    doubtful[at[(clearance < bend / 2) & (bend > noise)]] = True
    square = (curve_left[rival, at] + curve_right[rival, at]) * width[at] ** 2 / 2
    vertex = (square - right + left) / (2 * square)
    is_dip = (np.abs(vertex - 0.5) < 0.75) & (square * left > 0) & (clearance > noise)
    return doubtful, at[is_dip], np.abs(left - square * vertex**2)[is_dip]


def _joined(parts: list[_Brackets]) -> _Brackets:
    if len(parts) == 1:
        return parts[0]
    return _Brackets(*(np.concatenate(field, axis=-1) for field in zip(*parts, strict=True)))


def _solve(
    rule: BayesRule, bundle: Bundle, brackets: _Brackets, precision: float
) -> tuple[Indices, Floats, Indices]:
    """Each crossing's line, position and the action after it.

    Anderson and Björck's false position, on the lead of the later action over the earlier. If a third
    action turns up, the bracket is split in two there and both are solved afresh.
    """
    count = len(brackets.line)
    before, after = brackets.actions
    leads = brackets.scores[:, after, np.arange(count)] - brackets.scores[:, before, np.arange(count)]
    (low, high), live = brackets.ends, np.arange(count)
    at_low, at_high = np.minimum(leads[0], 0), np.maximum(leads[1], 0)
    small = precision * np.fmin(at_high - at_low, 1)
    roots, moved_low, split = high.copy(), np.zeros(count, dtype=bool), []
    for step in range(150):
        if not len(live):
            break
        share = at_low / (at_low - at_high)
        halve = ~np.isfinite(at_low - at_high) | np.isnan(share) | (step > 7 and step % 2 == 0)
        t = low + np.where(halve, 0.5, share) * (high - low)
        scores = rule.scores(bundle.points(brackets.line[live], t))
        chosen, index = rule.choose(scores), np.arange(len(live))
        own = scores[after[live], index]
        lead = own - scores[before[live], index]
        is_low = np.where(np.isnan(lead), chosen == before[live], lead < 0)
        close = np.abs(lead) < small[live] + 8 * EPSILON * np.abs(own)
        close &= np.isfinite(lead)
        exhausted = halve & ((t <= low) | (t >= high))  # a jump, pinned between neighbouring floats
        third = (chosen != before[live]) & (chosen != after[live]) & (t > low) & (t < high)
        if third.any():
            split += _split(brackets, live[third], t[third], chosen[third], scores[:, third])
        # The end that stays put is made to look nearer, or it would hold the secant back.
        shrink = 1 - lead / np.where(is_low, at_low, at_high)
        shrink = np.where((is_low == moved_low) & (step > 0), np.where(shrink > 0, shrink, 0.5), 1)
        at_low, at_high = np.where(is_low, lead, at_low * shrink), np.where(is_low, at_high * shrink, lead)
        roots[live] = np.where(third, np.nan, np.where(close, t, np.where(is_low | exhausted, high, t)))
        low, high = np.where(is_low, t, low), np.where(is_low, high, t)
        going = ~(close | exhausted | third)
        live, low, high, moved_low = live[going], low[going], high[going], is_low[going]
        at_low, at_high = at_low[going], at_high[going]
    kept = ~np.isnan(roots)
    line, roots, after = brackets.line[kept], roots[kept], after[kept]
    if not split:
        return line, roots, after
    more = _solve(rule, bundle, _joined(split), precision)
    return np.append(line, more[0]), np.append(roots, more[1]), np.append(after, more[2])


def _split(
    brackets: _Brackets, which: Indices, t: Floats, action: Indices, scores: Floats
) -> list[_Brackets]:
    halves = [_Brackets(*(field[..., which] for field in brackets)) for _ in range(2)]
    for end, half in enumerate(halves):
        half.ends[end], half.actions[end], half.scores[end] = t, action, scores
    return halves
