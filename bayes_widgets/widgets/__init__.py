"""The live explorer: ipywidgets controls around one canvas view."""
