"""Seeded questions, their answers and the slips that students are known to make."""
