import gc
import hashlib
import itertools
import subprocess
import sys
import weakref
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from bs4 import BeautifulSoup

import bayes_widgets as bw
from bayes_widgets.exercises.catalogue import KINDS


@pytest.fixture(scope="module")
def quarter():
    """A miss that costs three false alarms puts the threshold at ¼."""
    exercises = (bw.exercise("cost-threshold", seed=seed) for seed in range(1000))
    return next(one for one in exercises if one.given["loss"][1][0] == 3 * one.given["loss"][0][1])


@pytest.mark.parametrize(
    "answer", [0.25, "1/4", "25%", Fraction(1, 4), Decimal("0.25"), np.float32(0.25), np.array([0.25]), 0.251]
)
def test_an_answer_of_any_numeric_type_is_marked(quarter, answer):
    assert quarter.check(answer).correct


@pytest.mark.parametrize(
    ("answer", "message"),
    [(25, "% sign"), (7, "between 0 and 1"), (0.26, "Close"), (0.9, "Not yet"), (..., "Type a number")],
)
def test_a_wrong_answer_gets_advice_but_not_the_answer(quarter, answer, message):
    verdict = quarter.check(answer)
    assert not verdict
    assert message in repr(verdict)


def test_the_librarys_own_results_are_answers():
    exercise = bw.exercise("bayes-risk", seed=2)
    problem = bw.Problem(
        [bw.Gaussian(mean, cov=exercise.given["variance"]) for mean in exercise.given["means"]]
    )
    assert exercise.check(bw.bayes_risk(problem))


def test_seeds_give_the_same_numbers_in_every_release():
    """A key printed last term must still fit its sheet."""
    given = repr([bw.exercise(name, seed=seed).given for name in KINDS for seed in range(5)])
    assert hashlib.sha256(given.encode()).hexdigest()[:16] == "e3c22406770ed314"


def test_a_mistyped_name_gets_the_nearest_and_the_list():
    with pytest.raises(ValueError, match=r"Did you mean 'threshold'\?.*cover-hart"):
        bw.exercise("treshold")
    with pytest.raises(TypeError, match="whole number"):
        bw.exercise("threshold", seed=0.5)
    assert bw.exercise("Bayes risk", seed=np.int64(3)) == bw.exercise("bayes_risk", seed=3)


def test_marking_and_printing_load_no_heavy_library():
    script = (
        "import bayes_widgets as bw, sys; bw.exercise_sheet('auc').key._repr_html_(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "ipywidgets"} & set(loaded)


def test_without_a_kernel_the_question_shows_but_not_the_solution(quarter):
    html = quarter._repr_mimebundle_()["text/html"]
    assert "Above what value" in html
    assert "0.25" not in html


def test_the_box_marks_and_renews(quarter):
    box = bw.AnswerBox(quarter)
    box.entry.value = "<b>half"
    assert "&lt;b&gt;half" in box.feedback.value
    box.entry.value = "3/4"
    assert "transposed" in box.feedback.value
    box.renew_button.click()
    assert (box.exercise.seed, box.entry.value, box.feedback.value) == (quarter.seed + 1, "", "")
    box.entry.value = box.exercise.answer_text
    assert "Correct" in box.feedback.value


def test_a_closed_box_is_collected(quarter):
    box = bw.AnswerBox(quarter)
    parts = [weakref.ref(part) for part in (box, box.layout, box.entry, box.entry.style, box.check_button)]
    box.close()
    del box
    gc.collect()
    assert [part() for part in parts] == [None] * 5


def test_a_sheet_has_a_version_for_each_seed_and_only_the_key_has_answers(tmp_path):
    names, seeds = ["threshold", "naive-spam"], [4711, 4712, 4713]
    sheet = bw.exercise_sheet(names, seeds=seeds, title="<i>Week</i> 2 & η")
    paper, key = (
        BeautifulSoup(one.save(tmp_path / "sheet.html").read_bytes(), "html.parser")
        for one in (sheet, sheet.key)
    )
    assert [heading.text for heading in paper("h1")] == [f"<i>Week</i> 2 & η, version {n}" for n in (1, 2, 3)]
    assert not paper("i") and not key("i")
    for seed, version, solved in zip(seeds, paper("section"), key("section")[1:], strict=True):
        assert str(seed) in key.text
        assert str(seed) not in paper.text
        for name in names:
            exercise = bw.exercise(name, seed=seed)
            assert exercise.question.setting in version.text
            assert exercise.answer_text not in version.text
            assert f"Answer: {exercise.answer_text}" in solved.text


def test_a_sheet_that_cannot_be_made_says_why(tmp_path):
    with pytest.raises(ValueError, match=r"name it 'quiz\.html'"):
        bw.exercise_sheet("auc").save(tmp_path / "quiz.pdf")
    with pytest.raises(ValueError, match="at least one"):
        bw.exercise_sheet("auc", seeds=[])
    with pytest.raises(ValueError, match="at most"):
        bw.exercise_sheet("auc", seeds=itertools.count())
    with pytest.raises(ValueError, match="named twice"):
        bw.exercise_sheet(["auc", "auc"])
