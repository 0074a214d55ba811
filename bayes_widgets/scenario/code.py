"""A scenario's state as Python that rebuilds it."""

from __future__ import annotations

import keyword
from typing import Any

from ..model.rules import Linear
from .audits import audit_of, audit_scenario
from .built import BuiltProblem
from .description import Description, describe, source_of
from .parameters import Values
from .scenario import Scenario
from .sources import EditedProblem
from .straight import is_draggable

IMPORTS = {
    "np.": "import numpy as np",
    "stats.": "from scipy import stats",
    "Blocks(": "from bayes_widgets.model.blocks import Blocks",
    "Logged(": "from bayes_widgets.model.logged import Logged",
}


def as_code(scenario: Scenario, values: Values) -> str:
    """What is not plain data, such as a function or a fitted model, appears as a variable to be defined."""
    needed: dict[str, str] = {}

    def variable(thing: Any, name: str = "") -> Description:
        thing = getattr(thing, "source", thing)
        own = getattr(thing, "__name__", "")
        name = (
            own if own.isidentifier() and not keyword.iskeyword(own) else name or f"given_{len(needed) + 1}"
        )
        needed[name] = type(thing).__name__
        return {"kind": "variable", "name": name}

    def classifier_code(classifier: Any) -> str:
        return source_of(describe(classifier, lambda thing: variable(thing, "classifier")))

    source, kind, lines = scenario.source, values["rule.kind"], []
    problem, own = source.build(values)
    if report := audit_of(scenario):
        fresh, arguments = audit_scenario(report), [source_of(variable(report, "report"))]
    elif isinstance(source, BuiltProblem):
        fresh = Scenario(source)
        if scenario.preset:
            fresh, arguments = scenario, [repr(scenario.preset)]
        else:
            arguments = [source_of(variable(source.function, "build"))]
        arguments += [] if source.classifier is None else [classifier_code(source.classifier)]
        for name, given in () if scenario.preset else source.ranges.items():
            is_plain = all(isinstance(v, str | int | float) for v in source.meanings.get(name, {}).values())
            arguments.append(
                f"{name}={repr(given) if is_plain else source_of(variable(given, f'{name}_choices'))}"
            )
    else:
        rule = scenario.kinds[kind].make(problem, own, values)
        own = rule if kind == "own" or (isinstance(rule, Linear) and is_draggable(rule, problem)) else None
        fresh, arguments = Scenario(EditedProblem(problem, own)), ["problem"]
        lines.append(f"problem = {source_of(describe(problem, variable))}")
        if own is not None:
            lines.append(f"h = {classifier_code(own)}")
            arguments.append("h")
    changes = _changes(scenario, values, fresh)
    if scenario.controls != fresh.controls:
        arguments.append(f"controls={list(scenario.controls or ())!r}")
    lines.append(f"explorer = bw.explore({', '.join(arguments)})")
    if changes:
        lines += [
            "explorer.values = {",
            *(f"    {name!r}: {value!r}," for name, value in changes.items()),
            "}",
        ]
    body = "\n".join([*lines, "explorer"])
    head = ["import bayes_widgets as bw", *(line for use, line in IMPORTS.items() if use in body), ""]
    return "\n".join([*head, *(f"# {name} is your {what}" for name, what in needed.items()), body])


def _changes(scenario: Scenario, values: Values, fresh: Scenario) -> Values:
    """The values that show and that the rebuilt scenario would not start from anyway."""
    kind, edited = values["rule.kind"], isinstance(scenario.source, EditedProblem)
    written = {p.name for p in scenario.source.parameters} if edited else set()
    if edited and kind in ("line", "threshold"):
        written |= {p.name for p in scenario.kinds[kind].parameters}
    unused = scenario.unused(values)
    start = fresh.start
    return {
        n: v for n, v in values.items() if n not in written | unused and (n not in start or v != start[n])
    }
