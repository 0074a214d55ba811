"""An exercise in the notebook: the question, a box to answer in, a hint and the worked solution."""

from html import escape

import ipywidgets

from ..exercises.catalogue import exercise as new_exercise
from ..exercises.exercise import Exercise

STYLE = """<style>
.bayes-exercise { max-width: 52em; box-sizing: border-box; padding: .5em 1em;
  border: 1px solid var(--jp-border-color1, #bbb); border-radius: 6px; }
.bayes-exercise .widget-html-content { line-height: 1.5; font-size: var(--jp-content-font-size1, 14px); }
.bayes-exercise .widget-html-content p { margin: .4em 0; }
.bayes-exercise table { border-collapse: collapse; margin: .5em 0; }
.bayes-exercise :is(th, td) { border: 1px solid var(--jp-border-color1, #bbb); padding: .1em .8em;
  text-align: center; }
.bayes-exercise summary { cursor: pointer; display: list-item; padding: .15em 0; }
.bayes-exercise ol { margin: .3em 0; }
.bayes-exercise .bayes-verdict { padding: .3em .7em; border-radius: 3px; background: #e69f0030; }
.bayes-exercise .bayes-correct { background: #009e7330; }
</style>"""
EXAMPLES = {"position": "such as 1.25, or -0.50; 2.75", "count": "a whole number"}


class AnswerBox(ipywidgets.VBox):  # type: ignore[misc]
    """What an exercise shows as. `exercise` is the one on screen, which "New numbers" replaces."""

    def __init__(self, exercise: Exercise) -> None:
        self.question, self.feedback, self.help = (ipywidgets.HTML() for _ in range(3))
        self.entry = ipywidgets.Text(
            description="Answer", continuous_update=False, style={"description_width": "initial"}
        )
        self.check_button = ipywidgets.Button(description="Check", layout={"width": "auto"})
        self.renew_button = ipywidgets.Button(description="New numbers", layout={"width": "auto"})
        row = ipywidgets.HBox(
            [self.entry, self.check_button, self.renew_button], layout={"flex_flow": "wrap"}
        )
        super().__init__([self.question, row, self.feedback, self.help])
        self.add_class("bayes-exercise")
        self._pose(exercise)
        self.entry.observe(self._mark, "value")  # arrives on Enter, and on leaving the box
        self.check_button.on_click(self._mark)
        self.renew_button.on_click(lambda _: self._pose(new_exercise(exercise.name, self.exercise.seed + 1)))

    def _pose(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.question.value = f"{STYLE}<p><b>{escape(exercise.title)}</b></p>{exercise.question_html()}"
        self.help.value = (
            f"<details><summary>Hint</summary><p>{escape(exercise.hint)}</p></details>"
            f"<details><summary>Worked solution</summary>{exercise.solution_html()}</details>"
        )
        self.entry.placeholder = EXAMPLES.get(exercise.question.quantity, "such as 0.25, 1/4 or 25%")
        self.entry.value = ""
        self.feedback.value = ""

    def _mark(self, _: object) -> None:
        verdict = self.exercise.check(self.entry.value)
        look = "bayes-verdict bayes-correct" if verdict else "bayes-verdict"
        self.feedback.value = f'<p class="{look}" role="alert">{escape(repr(verdict))}</p>'

    def close(self) -> None:
        row = self.children[1]
        for widget in [*row.children, *self.children, self]:
            for part in (widget.layout, getattr(widget, "style", None), widget):
                if part is not None:
                    ipywidgets.Widget.close(part)
