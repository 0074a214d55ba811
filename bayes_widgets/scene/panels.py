"""The panels by name. A new one is a function from a `Moment` to a list of plots or tables, listed here."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from . import agreement, curves, learning, maps, naive, plug_in, roc, segments, tables
from .marks import Panel
from .moment import Moment

Draw = Callable[[Moment], Sequence[Panel]]


class Entry(NamedTuple):
    caption: str  # in the list of panels to tick; without one it is left to presets
    draw: Draw


def _by_dimension(one: Draw, more: Draw) -> Draw:
    return lambda moment: (one if moment.problem.dimension == 1 else more)(moment)


PANELS = {
    "regions": Entry("Regions", _by_dimension(curves.regions, maps.regions)),
    "rule": Entry("Your rule alone", _by_dimension(curves.rule, maps.rule)),
    "excess": Entry("Excess", _by_dimension(curves.excess, maps.excess)),
    "probe": Entry("Probe", tables.probe),
    "naive": Entry("Naive Bayes product", naive.product),
    "roc": Entry("ROC", roc.curve),
    "confusion": Entry("Confusion", tables.confusion),
    "identities": Entry("Identities", tables.identities),
    "agreed": Entry("", agreement.agreed),
    "learning": Entry("Learning curves", learning.risks),
    "consistency": Entry("Excess against n", learning.excesses),
    "regret": Entry("Mean regret", learning.mean_regret),
    "plug-in": Entry("Plug-in bound", plug_in.bound),
    "segments": Entry("", segments.display),
}
