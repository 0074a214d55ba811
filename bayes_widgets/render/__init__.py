"""Two painters of a scene: matplotlib, and a canvas in the page."""
