"""Confined execution of student code: the grader's client and watchdog, and the worker process."""
