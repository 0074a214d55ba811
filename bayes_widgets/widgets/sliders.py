"""The ipywidgets slider for a number, and the way between its positions and values."""

from __future__ import annotations

import math
from typing import Any

import ipywidgets as w
import numpy as np

from ..scenario.parameters import Number

SLIDER_STEPS = 400  # roughly
IS_VERSION_7 = w.__version__.startswith("7.")


def slider_for(parameter: Number) -> Any:
    """In ipywidgets 8 it sends only its release, and the view reports the drag: see canvas/sliders.js.

    A continuous one would wait for each answer, and would round every value that it is given to a step.
    """
    low, high, shared = parameter.low, parameter.high, {"continuous_update": IS_VERSION_7}
    if parameter.logarithmic:
        ends = {"min": math.log10(low), "max": math.log10(high)}
        digits = ".0f" if parameter.whole else ".3g"
        return w.FloatLogSlider(low, step=0.02, readout_format=digits, **ends, **shared)
    if parameter.whole:
        return w.IntSlider(int(low), min=int(low), max=int(high), step=int(parameter.step or 1), **shared)
    step = parameter.step or 10.0 ** round(math.log10((high - low) / SLIDER_STEPS or 1))
    if not parameter.step:  # stops at round numbers, within the range
        low, high = math.ceil(low / step) * step, max(math.floor(high / step), math.ceil(low / step)) * step
    # Significant digits, so that 0.002 does not read 0.00; but mid-slider, 0 must not read 4e-16.
    figures = max(5, 2 + math.ceil(math.log10(max(abs(low), abs(high), step) / step)))
    digits = f".{_decimals(step)}f" if low < 0 < high and step >= 1e-6 else f".{figures}"
    return w.FloatSlider(low, min=low, max=high, step=step, readout_format=digits, **shared)


def _decimals(step: float) -> int:
    return len(np.format_float_positional(step, 3, fractional=False).partition(".")[2])


def show(slider: Any, value: float) -> None:
    """A value may lie past the ends. They move first, or the page would clamp it to the old ones."""
    position = value
    if isinstance(slider, w.FloatLogSlider):  # which shows 0 at its low end
        value = value or 10**slider.min
        position = math.log10(value)
    slider.min, slider.max = min(slider.min, position), max(slider.max, position)
    slider.value = value


def value_at(slider: Any, position: float) -> float:
    """The value at a position on a slider's scale, which is held within its ends."""
    position = min(max(position, slider.min), slider.max)
    return float(10**position if isinstance(slider, w.FloatLogSlider) else position)


def reading(slider: Any, parameter: Number) -> float:
    """What a slider stands for: its value within the limits, less the noise of the page's arithmetic."""
    value: float = slider.value
    if isinstance(slider, w.FloatSlider):
        tidy = round(value, _decimals(slider.step) + 3) + 0.0
        value = tidy if abs(tidy - value) < 1e-11 * slider.step else value
    value = min(max(value, parameter.limits[0]), parameter.limits[1])
    return round(value) if parameter.whole else value
