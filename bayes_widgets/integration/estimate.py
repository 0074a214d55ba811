"""A number that knows how good it is."""

from __future__ import annotations

import math
from dataclasses import dataclass
from html import escape


@dataclass(frozen=True)
class Estimate:
    """The truth lies within `value` ± `error`; with 99% confidence if `method` samples.

    `converged` is False if the method gave up short of the tolerance. `error` holds even then.

    >>> Estimate(0.15865525, 3e-5, "sampling")
    0.1587 ± 3e-05 (sampling)
    """

    value: float
    error: float
    method: str
    converged: bool = True
    about: str = ""  # shown with the number, where it could be mistaken for another

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)

    def __round__(self, ndigits: int | None = None) -> float:
        return round(self.value, ndigits)

    def text(self, max_digits: int = 10) -> str:
        """The value in at most this many significant digits, and none that the error could change by 1."""
        size = max(abs(self.value), self.error)
        if size == 0 or not math.isfinite(size):
            return "0" if size == 0 else "?"
        leading = math.floor(math.log10(size))
        last = leading - max_digits + 1
        if self.error > 0:
            last = max(last, math.ceil(math.log10(2 * self.error) - 1e-9))
        if leading >= -5 and last <= 0:
            return f"{self.value:z.{-last}f}"
        if last > leading:
            return "0"
        return f"{self.value:.{leading - last}e}"

    def __repr__(self) -> str:
        note = self.method if self.converged else f"{self.method}, not converged"
        return f"{self.text()} ± {self.error_text()} ({note}){self.about and ', ' + self.about}"

    def error_text(self) -> str:
        """The error rounded up to one digit."""
        if not 1e-300 < self.error < math.inf:
            return f"{self.error:.1g}"
        unit = 10.0 ** math.floor(math.log10(self.error))
        return f"{math.ceil(self.error / unit - 1e-9) * unit:.1g}"

    def _repr_html_(self) -> str:
        value, _, rest = escape(repr(self)).partition(" ")
        return f'<b>{value}</b> <span style="opacity: 0.7">{rest}</span>'

    def __add__(self, other: Estimate | float) -> Estimate:
        if not isinstance(other, Estimate):
            return Estimate(self.value + float(other), self.error, self.method, self.converged)
        method = self.method if self.error >= other.error else other.method
        return Estimate(
            self.value + other.value, self.error + other.error, method, self.converged and other.converged
        )

    def __mul__(self, factor: float) -> Estimate:
        return Estimate(self.value * factor, self.error * abs(factor), self.method, self.converged)

    def __sub__(self, other: Estimate | float) -> Estimate:
        return self + other * -1

    def __rsub__(self, other: float) -> Estimate:
        return self * -1 + other

    __radd__ = __add__
    __rmul__ = __mul__
