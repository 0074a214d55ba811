"""A result whose table needs a few sentences under it."""

from abc import abstractmethod
from html import escape

from .table import Tabular


class Remarked(Tabular):
    @abstractmethod
    def _remarks(self) -> list[str]: ...

    def __repr__(self) -> str:
        return "\n".join([super().__repr__(), *self._remarks()])

    def _repr_html_(self) -> str:
        remarks = "<br>".join(map(escape, self._remarks()))
        return f'{super()._repr_html_()}<p class="tex2jax_ignore mathjax_ignore">{remarks}</p>'
