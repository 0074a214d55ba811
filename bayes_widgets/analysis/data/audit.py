"""How far a model is from the best possible, on data whose truth nobody knows."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ...integration.estimate import Estimate
from ...model.arrays import Floats, listing
from ...model.problem import Problem
from ..learning.training import one_blas_thread
from ..progress import progress
from ..risk import bayes_risk
from .audited import Audited
from .contest import FOLDS, MOST_ROWS, Contest, Forecast
from .dataset import Dataset, counted, read_dataset
from .ranges import SURE, Reckoning, cover_hart, objections, weights, wilson
from .report import Audit, Candidate
from .witnesses import NEIGHBOURS, TREES, neighbour_forecasts, tree_forecast

_TOLERANCE = 3e-3  # of a truth's own Bayes risk: small beside the sampling noise of the rows


def audit(
    model: Any,
    data: Any,
    target: Any = None,
    features: Any = None,
    *,
    rng: int | np.random.Generator | None = 0,
) -> Audit:
    """The model's cross-validated error rate, with ranges for the Bayes risk and for the excess over it.

    `data` is a pandas or polars table and `target` names its column of classes, or they are arrays `X, y`.
    The model is cloned for every fit. Above 10,000 rows a random subsample is used, and the result says so.
    """
    generator = np.random.default_rng(rng)
    table, notes = _rows_to_use(read_dataset(data, target, features, fewest=FOLDS), generator)
    contest = Contest(table, generator)
    if wild := contest.whole.wild_features:
        notes.append(
            f"A few values of {listing(wild)} lie very far out: check them. The truths ignore how far."
        )
    audited = Audited(model, table, contest.whole.fit("shared", 0), contest.seed)

    # The model goes first, so that a slip in it shows at once.
    jobs: dict[Any, Callable[[], Any]] = {
        k: partial(audited.predictions, *rows) for k, rows in enumerate(contest.splits)
    }
    jobs["rule"] = audited.rule
    jobs |= {name: partial(_fit_truth, contest, name) for name in contest.families}
    jobs |= {NEIGHBOURS: partial(neighbour_forecasts, contest), TREES: partial(tree_forecast, contest)}
    done = {key: job() for key, job in progress(jobs.items(), len(jobs), "Auditing")}

    predicted = np.empty_like(table.classes)
    for k, (_, test) in enumerate(contest.splits):
        predicted[test] = done[k]
    own = (predicted != table.classes).astype(float)
    truths: list[Forecast] = [done[name].forecast for name in contest.families]
    claims = {name: done[name].bayes_risk.value for name in contest.families}
    forecasts = [*truths, _sharpest(done[NEIGHBOURS]), done[TREES]]
    titles = {name: contest.whole.title(name) for name in contest.families}
    rivals = {titles.get(each.name, each.name): each.mistakes for each in forecasts}
    rivals["the commonest class"] = (table.classes != table.counts.argmax()).astype(float)

    best = min([own, *rivals.values()], key=np.mean)
    dropped = objections(truths, claims, best, predicted)
    kept = [truth for truth in truths if truth.name not in dropped]
    shares = dict(zip([truth.name for truth in kept], weights(kept, generator).tolist(), strict=True))
    reckoning = Reckoning.of(
        best=best,
        claim=sum(share * claims[name] for name, share in shares.items()) if kept else None,
        gain=_gain_from_rows(contest, _sharpest(forecasts)),
        features=len(contest.layout.free)
        + sum(len(contest.layout.categories[j]) > 1 for j in contest.layout.counted),
        class_count=len(table.labels),
    )
    return Audit(
        model_name=audited.name,
        model_risk=_rate(own, "cross-validation" if audited.learns else "count"),
        bayes_risk_range=reckoning.bayes_risk,
        excess_range=reckoning.excess(own, list(rivals.values())),
        cover_hart=cover_hart(float(done[NEIGHBOURS][0].mistakes.mean()), len(table.labels)),
        achieved={name: float(mistakes.mean()) for name, mistakes in rivals.items()},
        candidates={
            titles[name]: Candidate(
                done[name].problem, done[name].bayes_risk, shares.get(name, 0.0), dropped.get(name, "")
            )
            for name in sorted(
                contest.families,
                key=lambda name: (-shares.get(name, -1), done[name].forecast.surprise.mean()),
            )
        },
        classifier=done["rule"],
        data=table,
        predicted=predicted,
        held_out=[truth.posterior for truth in kept],
        reckoning=reckoning,
        notes=(*notes, *audited.notes),
    )


def _rows_to_use(table: Dataset, rng: np.random.Generator) -> tuple[Dataset, list[str]]:
    notes = list(table.notes)
    distinct = table.without_copies(FOLDS)
    if copies := len(table) - len(distinct):
        notes.append(
            f"{counted(copies, 'row')} left out as exact copies of others, which would leak across folds."
        )
    used = distinct.subsample(MOST_ROWS, FOLDS, rng)
    if len(used) < len(distinct):
        notes.append(
            f"A random subsample of {len(used):,} of the {len(distinct):,} rows was used, "
            "with the classes in "
            "proportion. Trained on every row, the model may do better."
        )
    return used, notes


class _Truth(NamedTuple):
    forecast: Forecast  # the family's best
    problem: Problem  # fitted to all the rows
    bayes_risk: Estimate


def _fit_truth(contest: Contest, family: str) -> _Truth:
    with one_blas_thread():
        best = min(contest.family_forecasts(family), key=lambda each: each.surprise.mean())
        problem = contest.whole.described(family, best.setting)
        return _Truth(best, problem, bayes_risk(problem, method="sampling", tolerance=_TOLERANCE))


def _sharpest(forecasts: list[Forecast]) -> Forecast:
    return min(forecasts, key=lambda each: each.brier.mean())


def _gain_from_rows(contest: Contest, forecast: Forecast) -> float:
    """How much the Brier score of this method fell when it was given four times the rows."""
    if forecast.name == NEIGHBOURS:
        before = _sharpest(neighbour_forecasts(contest, small=True))
    elif forecast.name == TREES:
        before = tree_forecast(contest, small=True)
    else:
        before = contest.family_forecast(forecast.name, forecast.setting, small=True)
    return float((before.brier - forecast.brier).mean())


def _rate(mistakes: Floats, method: str) -> Estimate:
    rate = float(mistakes.mean())
    low, high = wilson(rate, len(mistakes), SURE)
    return Estimate(rate, max(rate - low, high - rate), method)
