"""A submission's way to a grade: read, repair, run, score, record, feedback."""
