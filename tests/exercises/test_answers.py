import contextlib
import math
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bayes_widgets.exercises.answers import LONGEST, UnreadableAnswer, read_numbers


@pytest.mark.parametrize(
    "typed",
    [
        *["0.25", "1/4", "25%", "25 %", ".25", "0,25", "2.5e-1", "2.5E-01", "¼", "1 / 4", " 0.25\n", "+0.25"],
        *["η ≥ 0.25", "x >= 0,25", "1/(1 + 3) = 0.25", "0·25", "0.25?"],
        *["0.25.", "R* = 0.25", "R(h) − R* ≈ 25%", "=1/4", "1 − 3/4", "0.5^2", "0.5²", "2.5 × 10^-1", "025%"],
        *["sqrt(1/16)", "1/√16", "Phi(0)/2", "Φ(0)·½", "exp(-ln(4))", "０.２５", "\u00a00.25", "25,0%"],
    ],
)
def test_a_quarter_reads_alike_however_it_is_written(typed):
    assert read_numbers(typed) == pytest.approx([0.25])


@pytest.mark.parametrize(
    "typed",
    [
        *["-1.5, 2.5", "-1.5,2.5", "-1.5 2.5", "2.5 -1.5", "−1.5 and 2.5", "[-1.5, 2.5]", "-1,5; 2,5"],
        *["x = -1.5 or x = 2.5", "x1=-1.5, x2=2.5", "0.5 ± 2", "0.5 +/- 2", "-3/2, 5/2", "-1.5 to 2.5"],
        *["-1.5, and 2.5", "-1.5 < x < 2.5", "x ∈ {-1.5, 2.5}", "0.5+-2"],
    ],
)
def test_two_roots_read_alike_however_they_are_listed(typed):
    assert sorted(read_numbers(typed, several=True)) == [-1.5, 2.5]


@pytest.mark.parametrize(
    ("typed", "several", "message"),
    [
        ("", False, "Type a number"),
        ("1,250", False, "1.250 or 1250"),
        ("1,5", True, "ambiguous"),
        ("0.1, 0.2", False, "asks for one"),
        ("1½", False, "does not read"),
        ("nan", False, "does not read"),
        ("1/0", False, "no finite"),
        ("9^9^9^9", False, "no finite"),
        ("1e999", False, "no finite"),
        ("sqrt(-1)", False, "no finite"),
        ("(-8)^0.5", False, "no finite"),
        ("1" * 1000, False, "too long"),
    ],
)
def test_what_cannot_be_read_gets_a_reason(typed, several, message):
    with pytest.raises(UnreadableAnswer, match=message):
        read_numbers(typed, several=several)


def test_code_is_not_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UnreadableAnswer):
        read_numbers("open('witness', 'w').write('1')")
    assert not list(tmp_path.iterdir())


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_any_float_reads_back(number):
    assert read_numbers(repr(number)) == [number]


@given(st.fractions(-1000, 1000, max_denominator=1000))
def test_any_fraction_reads_back(fraction: Fraction):
    assert read_numbers(str(fraction)) == [float(fraction)]


PIECES = [*"0129.,;+-*/^%()[]= ±√½²e", "sqrt", "ln", "phi", "pi", "exp", " and ", "1e308", "**"]


@settings(max_examples=600)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.booleans())
@example("(" * LONGEST, False)
@example("(" * (LONGEST - 3) + "1 1", False)
@example("-" * (LONGEST - 1) + "1", False)
@example("√(" * (LONGEST // 2), True)
@example("1" + "²" * (LONGEST - 1), True)
def test_any_text_gives_finite_numbers_or_a_message(typed, several):
    with contextlib.suppress(UnreadableAnswer):
        numbers = read_numbers(typed, several=several)
        assert numbers
        assert all(type(number) is float and math.isfinite(number) for number in numbers)
