"""Notebook output: cards, array diffs, plots, progress bars and the quiz."""
