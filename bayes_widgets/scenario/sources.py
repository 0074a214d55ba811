"""Where a scenario's problem comes from: a problem that is edited, or a function that builds one."""

from __future__ import annotations

import inspect
import itertools
from collections.abc import Callable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any, Protocol

import numpy as np

from ..model.gaussian import Gaussian
from ..model.problem import Problem
from .editors import Subject, editor_for
from .parameters import Choice, Number, Parameter, Shares, Switch, Values, unique_names, untouched
from .window import Handle, Window, bulk

MOST_CLASSES = 12
MOST_FEATURES = 2000
OWN_PREFIXES = ("rule", "view", "sample", "probe", "curves")  # of values that belong to no class
COSTS = (0, np.inf)
FULL_LOSS_UP_TO = 4  # classes; with more, a slider scales a whole row of the loss matrix


class Source(Protocol):
    classifier: Any  # the user's own, or None

    @property
    def parameters(self) -> Sequence[Parameter]: ...

    def build(self, values: Values) -> tuple[Problem, Any]:
        """The problem, and the user's own classifier or None."""

    def handles(self, values: Values, window: Window) -> list[list[Handle]]:
        """The handles of each class."""


class EditedProblem:
    """A problem with sliders and handles for its priors, its costs and whatever its classes offer."""

    def __init__(self, problem: Problem, classifier: Any = None) -> None:
        self.problem, self.classifier = problem, classifier
        if problem.dimension > MOST_FEATURES:
            raise ValueError(
                f"This problem has {problem.dimension:,} features, and pictures take up to "
                f"{MOST_FEATURES:,}. Choose some with `problem.marginal(features)`."
            )
        names = unique_names(problem.labels)
        keys = [repr(name) if name.partition(".")[0] in OWN_PREFIXES else name for name in names]
        self._offer(names, keys, problem.features)
        if len({parameter.name for parameter in self.parameters}) < len(self.parameters):
            # Names with dots have run together, as "a" + "a.a" and "a.a" + "a" do. Quotes part them.
            self._offer(names, [*map(repr, names)], [*map(repr, problem.features)])

    def _offer(self, names: Sequence[str], keys: Sequence[str], features: Sequence[str]) -> None:
        """Makes the parameters. Classes go by `names` in captions, and by `keys` in the names of values."""
        problem = self.problem
        self.editors = [
            editor_for(distribution, Subject(key, "", f"class:{name}", dict(enumerate(features))))
            for name, key, distribution in zip(names, keys, problem.classes, strict=True)
        ]
        self.priors = Shares("prior", "P({})", names, problem.priors, "main" if len(names) == 2 else "Priors")
        dearest = float(np.abs(problem.loss).max()) or 1.0
        if len(names) <= FULL_LOSS_UP_TO:
            self.costs: dict[Any, Number] = {
                (k, a): _cost(
                    f"loss.{keys[k]}.{keys[a]}", f"cost: {names[k]} called {names[a]}", cost, dearest
                )
                for k, a in itertools.permutations(range(len(names)), 2)
                for cost in [float(problem.loss[k, a])]
            }
        else:
            self.costs = {
                k: _cost(f"loss.{keys[k]}", f"errors on {name} ×", 1, 1) for k, name in enumerate(names)
            }
        abstaining = 0.25 * dearest if problem.reject is None else problem.reject
        self.parameters: list[Parameter] = [
            *self.priors.parameters,
            *self.costs.values(),
            Switch("reject", "allow reject", problem.reject is not None, group="Costs"),
            Number(
                "reject.cost",
                "cost of reject",
                abstaining,
                0.01 * dearest,
                0.8 * dearest,
                limits=COSTS,
                group="Costs",
                needs="reject",
            ),
            *(parameter for editor in self.editors for parameter in editor.parameters),
        ]

    def build(self, values: Values) -> tuple[Problem, Any]:
        if untouched(self.parameters, values):
            return self.problem, self.classifier
        loss = np.array(self.problem.loss)
        for where, cost in self.costs.items():
            loss[where] = values[cost.name] * (1 if isinstance(where, tuple) else loss[where])
        classes = {label: e.build(values) for label, e in zip(self.problem.labels, self.editors, strict=True)}
        reject = values["reject.cost"] if values["reject"] else None
        priors = self.priors.read(values)
        return self.problem.replace(classes=classes, priors=priors, loss=loss, reject=reject), self.classifier

    def handles(self, values: Values, window: Window) -> list[list[Handle]]:
        return [editor.handles(values, window) for editor in self.editors]


def _cost(name: str, label: str, start: float, dearest: float) -> Number:
    """Its slider stops at round numbers, so that a cost typed beside it is kept as typed."""
    return Number(name, label, start, 0, 10 * (start or dearest), limits=COSTS, group="Costs")


def with_another_class(problem: Problem) -> Problem:
    """One more class with an equal share of the prior: a Gaussian in the emptiest spot among the others."""
    count = len(problem.labels)
    if count >= MOST_CLASSES:
        raise ValueError(f"The explorer adds classes up to {MOST_CLASSES}.")
    new = problem.classes[-1]  # a discrete class starts as a copy, to be edited
    if not any(problem.discrete):
        ends = np.array([bulk(distribution) for distribution in problem.classes])
        low, span = ends[:, 0].min(axis=0), ends[:, 2].max(axis=0) - ends[:, 0].min(axis=0)
        spots = low + span * np.random.default_rng(count).uniform(0.15, 0.85, (64, problem.dimension))
        room = np.linalg.norm((spots[:, None] - ends[:, 1]) / span, axis=2).min(axis=1)
        new = Gaussian(spots[room.argmax()], sd=np.median(ends[:, 2] - ends[:, 0], axis=0) / 7)
    numbered = all(type(label) is int for label in problem.labels)
    names: Any = itertools.count(count) if numbered else (f"class {k + 1}" for k in itertools.count(count))
    label = next(name for name in names if name not in problem.labels)
    loss = np.pad(problem.loss, (0, 1), constant_values=np.median(problem.loss[~np.eye(count, dtype=bool)]))
    loss[-1, -1] = 0
    classes = dict(zip([*problem.labels, label], [*problem.classes, new], strict=True))
    priors = np.append(problem.priors * count, 1) / (count + 1)
    return problem.replace(classes=classes, priors=priors, loss=loss)


def without_class(problem: Problem, k: int) -> Problem:
    kept = [j for j in range(len(problem.labels)) if j != k]
    if len(kept) < 2 or not problem.priors[kept].sum():
        raise ValueError("A problem needs two classes, and some prior probability on them.")
    classes = {problem.labels[j]: problem.classes[j] for j in kept}
    priors, loss = problem.priors[kept] / problem.priors[kept].sum(), problem.loss[np.ix_(kept, kept)]
    return problem.replace(classes=classes, priors=priors, loss=loss)


class BuiltProblem:
    """A function of keywords that returns a problem, or a problem and a classifier.

    Each keyword's control is described as for ipywidgets' `interact`, or by a `Parameter`.
    """

    def __init__(
        self, function: Callable[..., Any], ranges: Mapping[str, Any], classifier: Any = None
    ) -> None:
        self.function, self.ranges, self.classifier = function, dict(ranges), classifier
        self.name = getattr(function, "__name__", "build")
        signature = inspect.signature(function)
        defaults = {name: p.default for name, p in signature.parameters.items() if p.default is not p.empty}
        wanted = {name: value for name, value in defaults.items() if isinstance(value, Real)} | self.ranges
        try:
            signature.bind(**wanted)
        except TypeError as error:
            raise TypeError(
                f"{self.name}{signature} does not fit the controls given: {error}. "
                "Give each of its parameters a range, as in bw.explore(build, df=(1.0, 30.0))."
            ) from None
        self.meanings = {name: _meanings(given) for name, given in wanted.items() if _is_menu(given)}
        self.parameters = [_control(name, given, defaults.get(name)) for name, given in wanted.items()]

    def build(self, values: Values) -> tuple[Problem, Any]:
        keywords = {p.name: values[p.name] for p in self.parameters}
        result = self.function(**keywords | {name: of[keywords[name]] for name, of in self.meanings.items()})
        problem, classifier = result if isinstance(result, tuple) and len(result) == 2 else (result, None)
        if not isinstance(problem, Problem):
            raise TypeError(
                f"{self.name} returned {type(problem).__name__}. It must return a bw.Problem, "
                "or a problem and a classifier."
            )
        return problem, self.classifier if classifier is None else classifier

    def handles(self, values: Values, window: Window) -> list[list[Handle]]:
        return []


def _is_menu(given: Any) -> bool:
    return isinstance(given, list | range | Mapping) and len(given) > 0


def _meanings(menu: Any) -> dict[Any, Any]:
    """What each entry of a menu stands for. The entries themselves are plain values."""
    if not isinstance(menu, Mapping) and all(isinstance(entry, tuple) and len(entry) == 2 for entry in menu):
        menu = dict(menu) if all(isinstance(entry[0], str) for entry in menu) else menu
    pairs = menu.items() if isinstance(menu, Mapping) else ((entry, entry) for entry in menu)
    return {key if np.isscalar(key) else str(key): meaning for key, meaning in pairs}


def _control(name: str, given: Any, default: Any) -> Parameter:
    if isinstance(given, Parameter):
        return given
    if isinstance(given, bool):
        return Switch(name, name, given, group="main")
    if _is_menu(given):
        meanings = _meanings(given)
        matches = (
            key for key, of in meanings.items() if of is default or (np.isscalar(of) and of == default)
        )
        start = next(matches, next(iter(meanings)))
        return Choice(name, name, start, {key: str(key) for key in meanings}, group="main")
    if isinstance(given, Real):
        default = given
        reach = 2 * abs(default) or 1
        # Unlike `interact`, a positive number stays positive: most are spreads, counts or rates.
        least = 1 if isinstance(given, Integral) else given / 10
        given = (least if float(given) > 0 else default - reach, default + reach)
    numeric = (
        isinstance(given, tuple) and len(given) in (2, 3) and all(isinstance(end, Real) for end in given)
    )
    if not numeric or not np.isfinite(given).all() or given[0] >= given[1] or min(given[2:], default=1) <= 0:
        raise ValueError(
            f"Cannot make a control from {name}={given!r}. Give (low, high), (low, high, step), "
            "a list of choices, or True or False."
        )
    low, high, step = given[0], given[1], given[2] if len(given) == 3 else None
    whole = all(isinstance(end, Integral) for end in given) and not isinstance(default, float)
    whole &= given != (0, 1) or isinstance(default, Integral)  # that range means a probability
    if not isinstance(default, Real):
        grain = step or int(whole)
        default = low + (high - low) / 2 // grain * grain if grain else (low + high) / 2
    start = int(default) if whole else float(default)
    limits = (min(low, start), max(high, start))
    return Number(name, name, start, low, high, limits=limits, step=step, whole=whole, group="main")
