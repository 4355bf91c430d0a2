"""Everything that is stored about one chapter's class, loaded together."""

from collections.abc import Iterator
from contextlib import contextmanager

from nbgrader import api

from autograder.course.database import open_gradebook
from autograder.course.layout import Chapter, Course
from autograder.grading.gradebook import AssignmentGradebook
from autograder.lms.attempts import AttemptStore
from autograder.lms.policy import load_policy
from autograder.lms.roster import Roster
from autograder.lms.sections import SectionStore
from autograder.lms.storage import has_current_format
from autograder.lms.upload_history import UploadHistory
lazy from autograder.lms.migration import migrate_lms_directory


class CourseState:
    def __init__(self, course: Course, gradebook: api.Gradebook) -> None:
        self.course, self.gradebook, self.policy = course, gradebook, load_policy(course)
        if not has_current_format(course):
            migrate_lms_directory(course, gradebook)
        self.roster = Roster(course, gradebook)


class ClassState:
    def __init__(self, course_state: CourseState, chapter: Chapter, column: str = "") -> None:
        """`column` replaces the stored choice of an assignment in Canvas's gradebook."""
        self.chapter, self.policy, self.roster = chapter, course_state.policy, course_state.roster
        self.gradebook = AssignmentGradebook(course_state.gradebook, chapter)
        self.attempts, self.uploads = AttemptStore(chapter), UploadHistory.load(chapter)
        self.uploads.column = column or self.uploads.column
        self.sections = SectionStore(chapter, self.uploads.column)

    def save(self) -> None:
        """Each file refers only to those saved before it."""
        self.roster.save()
        self.sections.save()
        self.attempts.save()
        self.uploads.save(self.chapter)


@contextmanager
def open_course_state(course: Course) -> Iterator[CourseState]:
    with course.acquire_lock(), open_gradebook(course) as gradebook:
        yield CourseState(course, gradebook)


@contextmanager
def open_class_state(chapter: Chapter, column: str = "") -> Iterator[ClassState]:
    with open_course_state(chapter.course) as course_state:
        yield ClassState(course_state, chapter, column)
