"""What an audit found, in numbers and in plain words."""

from __future__ import annotations

import base64
import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from ...integration.estimate import Estimate
from ...model.arrays import Flags, Floats, Indices, Points, brief
from ...model.decision import normalise, regret
from ...model.problem import Problem
from ...model.rules import Rule
from .dataset import Dataset, counted
from .ranges import SURE, Range, Reckoning, wilson

CLOSE = 0.03  # an excess that is certainly below this is called small
WIDE = 0.06  # a range wider than this is explained
NOTABLE = 0.1  # regret at a row, below which the row is too near a boundary to be worth marking
MOST_DRAWN = 1500  # rows in a picture


class Candidate(NamedTuple):
    """A fitted truth. `objection` says why the data contradict it, and is empty if it is kept."""

    problem: Problem
    bayes_risk: Estimate  # of the fitted model
    weight: float
    objection: str


@dataclass(frozen=True, eq=False, repr=False)
class Audit:
    """How far a model is from the best possible. All risks are error rates."""

    model_name: str
    model_risk: Estimate
    bayes_risk_range: Range
    excess_range: Range
    cover_hart: Range  # the classical bracket from the nearest-neighbour rule, for comparison
    achieved: Mapping[str, float]  # the held-out risk of each other rule that was tried
    candidates: Mapping[str, Candidate]  # kept ones first, and the best of them first
    classifier: Rule  # a clone of the model, fitted to all the rows used
    data: Dataset  # the rows used: `.points` are coded as the truths read them, `.classes` index `.labels`
    predicted: Indices  # the class that the model gave each row while it was held out
    held_out: Sequence[Floats]  # each kept truth's posterior at each row while it was held out
    reckoning: Reckoning
    notes: Sequence[str]

    @property
    def rows_used(self) -> int:
        return len(self.data)

    @property
    def model_risk_range(self) -> Range:
        """The 99% range of the model's risk, which near zero is tighter than its value ± error."""
        return wilson(self.model_risk.value, self.rows_used, SURE)

    @property
    def rows_missing(self) -> int:
        """The rows left out because a value was missing."""
        return self.data.missing

    @property
    def truths(self) -> dict[str, Problem]:
        """The fitted truths that the data do not contradict, best first. There may be none."""
        return {name: each.problem for name, each in self.candidates.items() if not each.objection}

    @property
    def weights(self) -> dict[str, float]:
        return {name: self.candidates[name].weight for name in self.truths}

    @property
    def closest(self) -> Problem:
        """The best fitted truth, even if it is contradicted."""
        return next(iter(self.candidates.values())).problem

    def regret(self, X: Any) -> Floats:
        """How much likelier the model is to err at each row of X than it need be, by every kept truth."""
        return self.agreed_regret(self.closest.space.encode(X))

    def agreed_regret(self, points: Points, actions: Indices | None = None) -> Floats:
        """The least regret that any kept truth gives the classifier, or `actions`, at coded points."""
        actions = self.classifier.act(points) if actions is None else actions
        return np.take_along_axis(self.agreed_regrets(points), actions[None], axis=0).ravel()

    def agreed_regrets(self, points: Points) -> Floats:
        """The same for predicting each class, with shape (K, n)."""
        posteriors = [normalise(p.log_joint(points))[0] for p in self.truths.values()]
        classes = range(len(self.data.labels))
        return np.array([self._least_regret(posteriors, np.full(len(points), k)) for k in classes])

    @cached_property
    def row_regret(self) -> Floats:
        """The agreed regret at each row used, from fits that had not seen it."""
        return self._least_regret(self.held_out, self.predicted)

    @property
    def losing(self) -> Flags:
        """The rows used at which every kept truth gives the model a regret worth marking."""
        return self.row_regret >= NOTABLE

    @property
    def mistaken(self) -> Flags:
        """The rows used that the model got wrong while they were held out."""
        return np.asarray(self.predicted != self.data.classes)

    @cached_property
    def rows_drawn(self) -> Indices:
        """The rows that a picture shows: all of them, or a random choice if they are too many."""
        return np.sort(np.random.default_rng(0).permutation(self.rows_used)[:MOST_DRAWN])

    def _least_regret(self, posteriors: Sequence[Floats], actions: Indices) -> Floats:
        regrets = [regret(self.closest.costs, posterior, actions) for posterior in posteriors]
        return np.asarray(np.nan_to_num(regrets).min(axis=0)) if regrets else np.zeros(len(actions))

    @cached_property
    def telling_features(self) -> tuple[int, ...]:
        """The places of the two features that best tell the classes apart, measurements if possible."""
        problem, rows = self.closest, self.data.take(slice(None, None, 1 + len(self.data) // 400))

        def doubt(*at: int) -> float:
            posterior = normalise(problem.marginal(at).log_joint(rows.points[:, list(at)]))[0]
            return float(-np.nansum(posterior[rows.classes, np.arange(len(rows))]))

        places = [j for j, discrete in enumerate(problem.discrete) if not discrete]
        if len(places) < 2:
            places = list(range(problem.dimension))
        places = sorted(sorted(places, key=doubt)[:8])
        return min(combinations(places, 2), key=lambda at: doubt(*at), default=(0,))

    @property
    def headline(self) -> str:
        low, high = self.excess_range
        if low >= 0.0005:
            return (
                f"{self.model_name} can be beaten: it is {low * 100:.1f} to {high * 100:.1f} points from "
                "the best possible."
            )
        if high <= CLOSE:
            return f"{self.model_name} is close to the best possible: within {high * 100:.1f} points of it."
        return (
            f"{self.model_name} was not clearly beaten. It may be the best possible, or up to "
            f"{high * 100:.1f} points from it."
        )

    @property
    def findings(self) -> list[str]:
        """The sentences under the headline."""
        risk, (rival, least) = self.model_risk, min(self.achieved.items(), key=lambda item: item[1])
        rows = f"{self.rows_used:,} {'held-out ' * (risk.method != 'count')}rows"
        return [
            f"It errs on {risk.value:.1%} of {rows} (99% range: {percentages(self.model_risk_range)}).",
            f"The best possible rule on these features errs on {percentages(self.bayes_risk_range)}.",
            f"The best other rule tried, {rival}, errs on {least:.1%}.",
            *self._where(),
            *self._why_wide(),
        ]

    def _where(self) -> list[str]:
        losing = self.losing
        if not self.truths:
            return []
        if not losing.any():
            return ["At no row do the kept truths agree that it clearly loses."]
        better = np.sum(self.held_out, axis=0).argmax(axis=0)
        pairs = Counter(zip(self.predicted[losing], better[losing], strict=True))
        said, right = (brief(self.data.labels[k]) for k in pairs.most_common(1)[0][0])
        return [
            f"All kept truths agree that it loses at {counted(int(losing.sum()), 'row')}, "
            f"{'most often ' * (len(pairs) > 1)}by saying {said} where {right} is likelier."
        ]

    def _why_wide(self) -> list[str]:
        steps, (low, high) = self.reckoning, self.bayes_risk_range
        rows, reasons, said = f"{self.rows_used:,} rows", [], []
        if not self.truths:
            said.append(
                "The data contradict every fitted truth. So none can say where it loses, and the lower end "
                "assumes only that the best rule tried is as good as a nearest-neighbour rule with "
                "endless data."
            )
        if high - low <= WIDE and (low > 0 or high <= CLOSE):
            return said
        if steps.unexplored > 0.15 * steps.start:
            reasons.append(f"there are many features ({len(self.data.features)}) for so few rows")
        if steps.ceiling - steps.achieved + steps.noise > 0.3 * (high - low):
            reasons.append(f"{rows} are too few to measure an error rate closely")
        if steps.unlearnt > 0.15 * (high - low):
            reasons.append("the fits still improve with more rows")
        if self.truths and steps.achieved - steps.start > 0.15 * (high - low):
            reasons.append("the fitted truths promise less error than any rule achieved")
        state = "is wide" if high - low > WIDE else "reaches zero"
        return said + [f"The range {state} because {'; '.join(reasons)}."] * bool(reasons)

    def plot(self) -> Any:
        """The evidence and the rows where the model loses, as a matplotlib figure."""
        import bayes_widgets

        return bayes_widgets.plot(self)

    def explore(self) -> Any:
        """The data, the fitted truths and the model in the live explorer."""
        import bayes_widgets

        return bayes_widgets.explore(self)

    def _truth_lines(self) -> list[str]:
        return [
            f"{name}: Bayes risk of the fitted model {each.bayes_risk.value:.1%}; "
            + (f"dropped, as {each.objection}" if each.objection else f"kept, weight {each.weight:.2f}")
            for name, each in self.candidates.items()
        ]

    def __repr__(self) -> str:
        sentences = (textwrap.fill(text, 100) for text in (self.headline, *self.findings, *self.notes))
        return "\n".join([*sentences, "Fitted truths:", *(f"  {line}" for line in self._truth_lines())])

    def _repr_html_(self) -> str:
        picture = base64.b64encode(self.plot()._repr_png_()).decode()
        findings, notes, truths = (
            "<br>".join(map(escape, part)) for part in (self.findings, self.notes, self._truth_lines())
        )
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{escape(self.headline)}</b></p>'
            f'<p>{findings}</p><p style="opacity: 0.8">{notes}</p>'
            f'<img src="data:image/png;base64,{picture}" style="max-width: 100%" '
            'alt="The risk of each rule beside the range of the Bayes risk, and the rows of the table">'
            f"<details><summary>Fitted truths</summary>{truths}</details>"
            '<p style="opacity: 0.8"><code>.explore()</code> shows each fitted truth and feature.</p></div>'
        )


def percentages(limits: Range) -> str:
    return f"{limits[0]:.1%} to {limits[1]:.1%}"
