"""Distributions, problems and classifiers: everything that is known point by point."""
