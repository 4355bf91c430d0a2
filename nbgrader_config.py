"""Lets nbgrader's commands work at the repository's root, on the English edition."""

from autograder.settings import configure

c = get_config()  # noqa: F821
configure(c)
c.CourseDirectory.release_directory = "release/en"
c.CourseDirectory.ignore.extend(["??.md"])  # the translations
c.GenerateAssignment.force = True  # the release is committed, but a clone has no gradebook yet
c.Neurona.exercises_directory = "autograder/exercises"
c.Neurona.translations = {"es": "release/es"}
