import io
import subprocess
import sys

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from widgets.hand import Hand

import bayes_widgets as bw
from bayes_widgets.render.frame import STEPS


def test_a_frame_keeps_the_positions_of_a_narrow_distant_problem():
    problem = bw.Problem([bw.Gaussian([5000, 0], sd=0.01), bw.Gaussian([5000.02, 0], sd=0.01)])
    explorer = bw.explore(problem)
    hand = Hand(explorer)
    boundary = next(m for m in hand.panels["regions"]["marks"] if m.get("colour") == "ink")
    across = boundary["xy"].reshape(2, -1)[0] / STEPS
    between = (hand.handles["0.mean"][0] + hand.handles["1.mean"][0]) / 2
    assert across[across > -4] == pytest.approx(between, abs=1e-3)


def test_the_figure_has_each_classes_colour_in_its_region():
    figure = bw.plot(bw.Problem([bw.Gaussian([0, -1]), bw.Gaussian([0, 1])]), panels=["regions"])
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba())[::-1].astype(int)
    axes = next(axes for axes in figure.axes if axes.get_xlabel())
    below, above = (pixels[tuple(axes.transData.transform((3, y)).astype(int)[::-1])] for y in (-2.5, 2.5))
    assert below[2] > below[0] + 30  # blue
    assert above[0] > above[2] + 30  # orange
    assert "0.1587" in [text.get_text() for text in figure.texts]


def test_labels_stay_text_in_a_figure():
    label = r"$\frac{ or 5$"
    problem = bw.Problem(
        {label: bw.Categorical({label: 0.5, "b": 0.5}), "b": bw.Categorical({"b": 1})}, features=[label]
    )
    figure = bw.plot(problem, panels=["regions", "excess", "probe", "naive", "roc", "confusion"])
    with mpl.rc_context({"svg.fonttype": "none"}):
        figure.savefig(drawing := io.StringIO(), format="svg")
    assert f">{label}<" in drawing.getvalue()


def test_exploring_imports_nothing_slow_and_plotting_touches_no_global_state():
    script = """
import sys, bayes_widgets as bw
bw.explore()
assert not {"matplotlib", "scipy.stats", "sklearn", "pandas"} & set(sys.modules)
import matplotlib
before = dict(dict.items(matplotlib.rcParams))
assert bw.plot()._repr_png_().startswith(b"\\x89PNG")
assert "matplotlib.pyplot" not in sys.modules and dict(dict.items(matplotlib.rcParams)) == before
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_plotting_works_without_the_widget_libraries():
    hide = "import sys; sys.modules.update(anywidget=None, ipywidgets=None)"
    subprocess.run([sys.executable, "-c", f"{hide}; import bayes_widgets as bw; bw.plot()"], check=True)
