"""Results show as a small table, in text or in HTML."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from html import escape

NO_MATHJAX = 'class="tex2jax_ignore mathjax_ignore"'  # or a label such as "$5 to $9" is read as a formula


class Tabular(ABC):
    """A result that lists its rows, and gets both reprs from them."""

    @abstractmethod
    def _rows(self) -> Sequence[Sequence[object]]:
        """Rows of equal length; the first cell of each is its heading."""

    def _remarks(self) -> list[str]:
        """Sentences to stand under the table."""
        return []

    def __repr__(self) -> str:
        rows = [[str(cell) for cell in row] for row in self._rows()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join([*lines, *self._remarks()])

    def _repr_html_(self) -> str:
        def cell(tag: str, content: object) -> str:
            return f'<{tag} style="text-align: left">{escape(str(content))}</{tag}>'

        rows = (cell("th", row[0]) + "".join(cell("td", each) for each in row[1:]) for row in self._rows())
        table = f"<table {NO_MATHJAX}><tr>{'</tr><tr>'.join(rows)}</tr></table>"
        remarks = "<br>".join(map(escape, self._remarks()))
        return table + (remarks and f"<p {NO_MATHJAX}>{remarks}</p>")
