"""`neurona grade` against unconfigured `nbgrader autograde` and `generate_feedback`.

python -m benchmarks.grading [CHAPTER ...]

Both get the same notebooks, and must give the same scores. nbgrader is timed on the first one
and on the first SAMPLE_SIZE, and those two times are extrapolated linearly to CLASS_SIZE.
For the class with infinite loops, it is timed on one such notebook as well.
"""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from autograder.course.database import open_gradebook
from autograder.course.layout import CONFIG_FILE, Chapter, Course
from autograder.grading.gradebook import AssignmentGradebook
from benchmarks.classes import (
    create_released_chapter,
    generate_notebooks,
    time_command,
    write_submissions,
)

CLASS_SIZE, SAMPLE_SIZE = 100, 6
LOOP_CHAPTER, LOOP_COUNT = "04-descent", 5


def copy_course(chapter: Chapter, label: str, contents: list[str]) -> Chapter:
    directory = shutil.copytree(chapter.course.root, chapter.course.root.with_name(label))
    copy = Course.find_root(directory).find_chapter(chapter.name)
    write_submissions(copy, contents)
    return copy


def read_scores(chapter: Chapter) -> dict[str, float | None]:
    with open_gradebook(chapter.course) as gradebook:
        return {
            student: record.total
            for student, record in AssignmentGradebook(gradebook, chapter).load_records().items()
        }


def time_nbgrader(chapter: Chapter) -> float:
    steps = ("autograde", "generate_feedback")
    return sum(
        time_command(chapter.course.root, "nbgrader", step, chapter.name).seconds for step in steps
    )


def measure_baseline(chapter: Chapter, contents: list[str]) -> tuple[float, Chapter]:
    """Return unconfigured nbgrader's seconds for a class, and the sample that it graded."""
    single_chapter, sample_chapter = (
        copy_course(chapter, f"plain-{n}", contents[:n]) for n in (1, SAMPLE_SIZE)
    )
    for plain_chapter in (single_chapter, sample_chapter):
        (plain_chapter.course.root / CONFIG_FILE).write_text("")
    single_seconds, sample_seconds = map(time_nbgrader, (single_chapter, sample_chapter))
    seconds_per_notebook = (sample_seconds - single_seconds) / (SAMPLE_SIZE - 1)
    return single_seconds + seconds_per_notebook * (CLASS_SIZE - 1), sample_chapter


def format_row(label: str, baseline: float, chapter: Chapter, contents: list[str]) -> str:
    """Grade `contents` through each interface, in copies named after `label`."""
    cli_chapter, plugin_chapter = (
        copy_course(chapter, f"{label}-{kind}", contents) for kind in ("cli", "plugin")
    )
    seconds = time_command(cli_chapter.course.root, "neurona", "grade", chapter.name).seconds
    plugin_seconds = time_nbgrader(plugin_chapter)
    path = cli_chapter.get_directory("submitted", f"s{CLASS_SIZE - 1}") / f"{chapter.name}.ipynb"
    single_timing = time_command(chapter.course.root.parent, "neurona", "grade", path)
    assert read_scores(cli_chapter) == read_scores(plugin_chapter)
    assert len(list(cli_chapter.course.get_directory("feedback").glob("*/*/*.html"))) == CLASS_SIZE
    return (
        f"{label:18}{baseline:9.0f}{seconds:9.1f}{baseline / seconds:6.0f}x"
        f"{plugin_seconds:9.1f}{baseline / plugin_seconds:6.0f}x{single_timing.seconds:10.1f}"
    )


def compare_graders(name: str, directory: Path) -> Iterator[str]:
    chapter = create_released_chapter(name, directory / "template")
    contents = list(generate_notebooks(chapter, CLASS_SIZE))
    baseline, sample = measure_baseline(chapter, contents)
    yield format_row(name, baseline, chapter, contents)
    graded = Course.find_root(directory / f"{name}-cli").find_chapter(name)
    assert read_scores(sample).items() <= read_scores(graded).items()
    if name == LOOP_CHAPTER:
        looping = [add_infinite_loop(chapter, content) for content in contents[:LOOP_COUNT]]
        plain_chapter = copy_course(chapter, "plain-loop", looping[:1])
        (plain_chapter.course.root / CONFIG_FILE).write_text("")
        single_chapter = copy_course(chapter, "plain-no-loop", contents[:1])
        (single_chapter.course.root / CONFIG_FILE).write_text("")
        baseline += LOOP_COUNT * (time_nbgrader(plain_chapter) - time_nbgrader(single_chapter))
        yield format_row(
            f"{LOOP_COUNT} infinite loops", baseline, chapter, looping + contents[LOOP_COUNT:]
        )


def add_infinite_loop(chapter: Chapter, content: str) -> str:
    """Replace the last answer of a notebook with a function that never returns."""
    notebook, name = json.loads(content), list(chapter.exercises)[-1]
    cell = next(cell for cell in notebook["cells"] if cell["id"] == name)
    cell["source"] = f"def {name}(*arguments):\n    while True:\n        pass"
    return json.dumps(notebook, indent=1)


def main() -> None:
    bundled = Course.load_bundled()
    chapters = [bundled.find_chapter(name) for name in sys.argv[1:]] or bundled.list_chapters()[1:]
    print(
        f"Seconds for {CLASS_SIZE} notebooks: plain nbgrader; `neurona grade`; nbgrader's commands"
    )
    print("with the course's config. Last, `neurona grade FILE` on one notebook.")
    for chapter in chapters:
        with tempfile.TemporaryDirectory() as directory:
            for row in compare_graders(chapter.name, Path(directory)):
                print(row, flush=True)


if __name__ == "__main__":
    main()
