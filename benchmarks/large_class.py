"""From 100 students to 1,000: grading's time and memory, then collecting, exporting and reporting.

python -m benchmarks.large_class [CHAPTER]
"""

import os
import sys
import tempfile
import zipfile
from pathlib import Path

from autograder.cli.demo import HEADER
from autograder.lms.spreadsheet import write_csv
from benchmarks.classes import create_released_chapter, generate_notebooks, time_command

SUBMISSION_TIME = "lunes, 15 de marzo de 2027, 18:00"


def measure_class(name: str, student_count: int, directory: Path) -> float:
    chapter = create_released_chapter(name, directory / "course")
    rows = [HEADER.split("|")]
    with zipfile.ZipFile(directory / "moodle.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for n, content in enumerate(generate_notebooks(chapter, student_count)):
            archive.writestr(f"S {n}_{n}_assignsubmission_file/n.ipynb", content)
            rows.append(
                [
                    f"Participante{n}",
                    f"S {n}",
                    f"s{n}@example.edu",
                    "",
                    "20",
                    SUBMISSION_TIME,
                    "-",
                    "",
                ]
            )
    worksheet = write_csv(directory / "worksheet.csv", rows, "es")
    os.sync()  # otherwise writing the synthetic download would overlap the measurements

    root = chapter.course.root
    arguments = name, directory / "moodle.zip", "--roster", worksheet
    collect_seconds = time_command(root, "neurona", "collect", *arguments).seconds
    grade_timing = time_command(root, "neurona", "grade", name, measure_memory=True)
    regrade_seconds, export_seconds, report_seconds = (
        time_command(root, "neurona", c, name).seconds for c in ("grade", "export", "report")
    )
    print(
        f"{student_count:5} students ({len(content) // 1000} kB each): "
        f"collect {collect_seconds:.1f} s, grade {grade_timing.seconds:.1f} s in "
        f"{grade_timing.megabytes:.0f} MB, with no change {regrade_seconds:.1f} s, "
        f"export {export_seconds:.1f} s, report {report_seconds:.1f} s"
    )
    return grade_timing.seconds


def main() -> None:
    seconds = []
    for student_count in (100, 1000):
        with tempfile.TemporaryDirectory() as directory:
            seconds.append(
                measure_class((sys.argv[1:] or ["3"])[0], student_count, Path(directory))
            )
    print(f"Ten times the students take {seconds[1] / seconds[0]:.1f} times as long to grade.")


if __name__ == "__main__":
    main()
