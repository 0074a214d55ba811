"""Figures, animations and pages of a scenario, as files."""
