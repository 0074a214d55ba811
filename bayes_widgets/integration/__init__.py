"""Split space into decision cells, and integrate over them."""
