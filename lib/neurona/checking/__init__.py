"""How an answer is run, compared and diagnosed: the same code in `check` and in the grader."""
