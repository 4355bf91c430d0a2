"""Hooks into the student's kernel. None is installed in the grader's shell or under nbgrader."""
