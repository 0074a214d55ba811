"""A question with its name and seed, which marks answers and shows itself."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from numbers import Number
from typing import Any, SupportsFloat

import bayes_widgets

from .answers import UnreadableAnswer, read_numbers
from .question import Question, as_list

PRECISION = {
    "probability": "Give three significant figures.",
    "amount": "Give three significant figures.",
    "position": "Give two decimal places.",
    "count": "",
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """True if the answer was right. `message` says what went wrong, and never gives the answer away."""

    correct: bool
    message: str

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return f"{'✓' if self else '✗'} {self.message}"


@dataclass(frozen=True, repr=False)
class Exercise:
    """A question with numbers of its own. As the last line of a cell it shows an answer box."""

    name: str
    seed: int
    question: Question

    @property
    def title(self) -> str:
        return self.question.title

    @property
    def given(self) -> Mapping[str, Any]:
        """The numbers in the question, by name."""
        return self.question.given

    @property
    def answer(self) -> float | list[float]:
        """The exact answer; a list where the question asks for every threshold."""
        numbers = as_list(self.question.answer)
        return numbers if len(numbers) > 1 else numbers[0]

    @property
    def answer_text(self) -> str:
        form = ".3f" if self.question.quantity == "position" else ".4g"
        return typeset(" and ".join(format(number, form) for number in as_list(self.answer)))

    @property
    def hint(self) -> str:
        return typeset(self.question.hint)

    @property
    def solution(self) -> str:
        """The worked solution, a step to a line."""
        return typeset("\n".join(self.question.solution))

    def check(self, answer: str | SupportsFloat | Iterable[SupportsFloat]) -> Verdict:
        """Mark a number, several numbers, or text such as "0.25", "1/4" or "25%"."""
        question = self.question
        try:
            numbers = read_numbers(as_typed(answer), several=question.quantity == "position")
        except UnreadableAnswer as unreadable:
            return Verdict(False, str(unreadable))
        if question.matches(numbers, question.answer):
            return Verdict(True, f"Correct: {self.answer_text}.")
        return Verdict(False, typeset(diagnose(question, numbers)))

    def __repr__(self) -> str:
        cells = [[str(cell) for cell in row] for row in self.question.table]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        table = ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
        return typeset("\n".join([self.title, self.question.setting, *table, self._ask]))

    @property
    def _ask(self) -> str:
        return f"{self.question.ask} {PRECISION[self.question.quantity]}".strip()

    def question_html(self) -> str:
        rows = [
            "".join(
                f"<td>{as_html(cell)}</td>" if row and column else f"<th>{as_html(cell)}</th>"
                for column, cell in enumerate(cells)
            )
            for row, cells in enumerate(self.question.table)
        ]
        table = f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>" if rows else ""
        return f"<p>{as_html(self.question.setting)}</p>{table}<p>{as_html(self._ask)}</p>"

    def solution_html(self) -> str:
        return "<ol>" + "".join(f"<li>{as_html(step)}</li>" for step in self.question.solution) + "</ol>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        """The answer box, and the question alone for wherever no kernel runs."""
        view = {"version_major": 2, "version_minor": 0, "model_id": bayes_widgets.AnswerBox(self).model_id}
        return {
            "application/vnd.jupyter.widget-view+json": view,
            "text/html": f"<p><strong>{as_html(self.title)}</strong></p>{self.question_html()}",
            "text/plain": repr(self),
        }


def as_typed(answer: object) -> str:
    """Numbers go the same way as text, so that both are judged alike."""
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    if answer is None or answer is ...:
        return ""
    if isinstance(answer, str | Number):
        return str(answer)
    if isinstance(answer, SupportsFloat):
        return str(float(answer))
    if isinstance(answer, list | tuple | set):
        return "; ".join(map(as_typed, answer))
    raise TypeError(f"An answer is a number, a list of numbers or text, not a {type(answer).__name__}.")


def diagnose(question: Question, numbers: list[float]) -> str:
    for diagnosis, outcome in question.slips.items():
        if question.matches(numbers, outcome):
            return diagnosis
    wanted = as_list(question.answer)
    right = sum(any(question.matches(number, one) for number in numbers) for one in wanted)
    if right and len(set(numbers)) < len(wanted):
        return "That one is right, but a root is missing: the rule changes in a second place too."
    if right and len(numbers) > len(wanted):
        return "You have more thresholds than there are. Put each back into the equation to test it."
    if right:
        return "One of the two is right. Check the arithmetic for the other."
    if question.quantity == "probability" and not 0 <= numbers[0] <= 1:
        if question.matches(numbers[0] / 100, question.answer):
            return "The digits are right. If you mean a percentage, add the % sign."
        return "A probability lies between 0 and 1."
    if question.matches(numbers, question.answer, slack=5):
        return "Close. If the method is right, keep more digits along the way and round only at the end."
    return "Not yet. The hint shows where to start."


def typeset(text: str) -> str:
    return re.sub(r"(?<![\w)])-(?=\d)", "−", text)


def as_html(text: object) -> str:
    return escape(typeset(str(text)))
