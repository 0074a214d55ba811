import sys
from statistics import NormalDist

import pytest
from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import bayes_widgets as bw

Φ = NormalDist().cdf


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # the shell replaces it
    shell = InteractiveShell(ipython_dir=str(tmp_path), config=Config(HistoryManager={"enabled": False}))
    shell.run_line_magic("load_ext", "bayes_widgets")
    shell.user_ns.update(p=bw.Problem([bw.Gaussian(0, sd=1), bw.Gaussian(2, sd=1)]), h=bw.Linear([1], 0))
    return shell


def test_variables_name_the_problem_and_the_classifier(shell):
    split = shell.run_line_magic("bayes", "p, h  # cut at 0").decomposition
    assert float(split.bayes_risk) == pytest.approx(Φ(-1))
    assert float(split.risk) == pytest.approx((0.5 + Φ(-2)) / 2)


def test_a_preset_yields_only_to_a_problem_of_its_name(shell):
    name = list(bw.presets)[1]
    shell.user_ns[name] = "some table"
    assert shell.run_line_magic("bayes", f'"{name}"').values == bw.explore(name).values
    shell.user_ns[name] = shell.user_ns["p"]
    assert float(shell.run_line_magic("bayes", name).decomposition.bayes_risk) == pytest.approx(Φ(-1))


@pytest.mark.parametrize("option", ["--list", "--help"])
def test_help_lists_every_preset(shell, capsys, option):
    assert shell.run_line_magic("bayes", option) is None
    listed = [line.split()[0] for line in capsys.readouterr().out.splitlines() if line]
    assert set(bw.presets) <= set(listed)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("pp", "Did you mean p?"),
        ("p zzz", "no variable named 'zzz'"),
        ("p.naive()", "--help"),
        ("p h h", "--help"),
    ],
)
def test_a_mistake_gets_one_line_of_advice(shell, line, message):
    with pytest.raises(UsageError) as refusal:
        shell.run_line_magic("bayes", line)
    assert message in str(refusal.value)
