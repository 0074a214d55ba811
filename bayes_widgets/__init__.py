"""See the Bayes classifier, and exactly what any other classifier loses against it.

Start with ``explore()`` in a notebook, or describe a ``Problem`` and ``decompose`` a classifier's risk.
"""

import lazy_loader

# The names are listed in __init__.pyi and load on first use: matplotlib and scikit-learn take seconds.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
