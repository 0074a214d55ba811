"""Keeps linear algebra on one thread."""

from contextlib import AbstractContextManager
from functools import cache
from typing import Any


def one_blas_thread() -> AbstractContextManager[Any]:
    """Sums then round alike on any machine, and numpy's threads and scipy's do not fight over the cores."""
    limit: AbstractContextManager[Any] = _thread_pools().limit(limits=1, user_api="blas")
    return limit


@cache
def _thread_pools() -> Any:
    import scipy.linalg  # noqa: F401 (it loads a BLAS of its own)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
