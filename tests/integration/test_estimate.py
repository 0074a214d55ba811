import operator

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bayes_widgets as bw

SIZES = st.floats(-30, 8).map(lambda power: 10.0**power)
SIGNS = st.sampled_from([-1, 1])


@given(SIZES, SIGNS, SIZES | st.just(0.0))
def test_the_printed_interval_holds_the_stated_one(size, sign, error):
    value, _, printed_error, _ = repr(bw.Estimate(sign * size, error, "lines")).split()
    assert abs(float(value) - sign * size) + error <= float(printed_error) * (1 + 1e-8)
    assert float(printed_error) <= 3 * error + 1e-9 * size


@pytest.mark.parametrize(
    ("value", "error", "printed"),
    [
        (0.3293276, 6.2e-6, "0.329328 ± 7e-06"),
        (2e-26, 4e-19, "0 ± 5e-19"),
        (1.234e-11, 2e-13, "1.23e-11 ± 3e-13"),
    ],
)
def test_a_value_is_printed_down_to_the_digit_of_its_error(value, error, printed):
    assert repr(bw.Estimate(value, error, "lines")) == f"{printed} (lines)"


@pytest.mark.parametrize("combine", [operator.add, operator.sub, operator.mul, operator.truediv])
@given(st.floats(-1, 1), st.floats(-1, 1), SIGNS)
def test_arithmetic_holds_for_any_truths_within_the_errors(combine, first, second, sign):
    one, other = bw.Estimate(0.3, 0.02, "lines"), bw.Estimate(sign * 0.1, 0.03, "sampling")
    truths = 0.3 + 0.02 * first, sign * 0.1 + 0.03 * second
    for operands in (one, other), (np.float64(truths[0]), other), (one, truths[1]):
        result = combine(*operands)
        assert abs(result.value - combine(*truths)) <= result.error + 1e-12


def test_an_estimate_compares_as_its_value():
    least = bw.Estimate(0.25, 1e-9, "lines")
    assert 0.2 < least <= 0.25 and max(least, bw.Estimate(0.1, 0, "sum")) is least
    assert np.isclose(least, 0.25) and abs(-least).value == 0.25


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        (0.158655, 3e-5, "0.1587"),
        (0.158655, 0, "0.1586550000"),
        (2.6086e-201, 1e-205, "2.609e-201"),
        (1e-7, 3e-4, "0.000"),
        (0, 0, "0"),
        (0, 1e-17, "0"),
        (1234.5, 20, "1.2e+03"),
    ],
)
def test_an_estimate_prints_only_the_digits_it_supports(value, error, text):
    assert bw.Estimate(value, error, "lines").text() == text
