"""Hard problems whose risks were computed in high precision by other means; cases.json says how."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy import spatial, stats

import bayes_widgets as bw

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))
DISTRIBUTIONS = {
    "gaussian": lambda s: bw.Gaussian(s["mean"], cov=s["cov"] if "cov" in s else s["var"]),
    "scipy": lambda s: getattr(stats, s["name"])(*s["args"], **s["kwds"]),
    "independent": lambda s: bw.Independent(map(build, s["parts"])),
    "mixture": lambda s: bw.Mixture(map(build, s["parts"]), s["weights"]),
    "student_t": lambda s: stats.multivariate_t(s["loc"], s["shape"], s["df"]),
}


def build(spec):
    return DISTRIBUTIONS[spec["type"]](spec)


def descend(node, X):
    if "label" in node:
        return np.full(len(X), node["label"])
    return np.where(
        X[:, node["feature"]] > node["threshold"], descend(node["right"], X), descend(node["left"], X)
    )


CLASSIFIERS = {
    "linear": lambda s, p: bw.Linear(s["w"], s["b"]),
    "naive": lambda s, p: p.naive().bayes_classifier(),
    "constant": lambda s, p: lambda X: [s["label"]] * len(X),
    "tree": lambda s, p: lambda X: descend(s["nodes"], X),
    "nearest": lambda s, p: lambda X: np.take(s["labels"], spatial.KDTree(s["points"]).query(X)[1]),
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_reference_risk_lies_within_a_small_stated_error(case):
    problem = bw.Problem([build(each) for each in case["classes"]], case["priors"], case["loss"])
    found = {"bayes_risk": bw.bayes_risk(problem)}
    if spec := case["classifier"]:
        parts = bw.decompose(problem, CLASSIFIERS[spec["type"]](spec, problem))
        found.update(risk=parts.risk, excess=parts.excess)
    for name, estimate in found.items():
        truth = case[name]
        exact = max((1e-6 if name == "excess" else 1e-9) * truth, 1e-14 * (truth == 0))
        promised = {"strata": 1e-5, "sampling": 5e-4}.get(estimate.method, exact)
        assert estimate.converged
        assert estimate.error <= 1.2 * promised
        assert abs(estimate.value - truth) <= estimate.error + max(case["accuracy"], 1e-14) * truth
    is_exact_row = case["kind"] != "nd-general" and (
        case["kind"] != "nd-gaussian" or len(case["classes"]) == 2
    )
    assert (found["bayes_risk"].method != "sampling") == is_exact_row
