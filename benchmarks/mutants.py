"""Measure how many mutants the hidden tests reject, and how many `check` diagnoses specifically.

python -m benchmarks.mutants [CHAPTER ...]
"""

import contextlib
import difflib
import io
import sys
from collections import Counter

from autograder.course.layout import Chapter, Course
from benchmarks.mutation import (
    CpuTimeout,
    create_student_namespace,
    define_function,
    generate_mutants,
    limit_cpu_time,
    load_solutions,
)
from neurona.checking.rubric import Rubric
from neurona.checking.verdict import evaluate_answer, passes_rubric

GRADING_SECRET_COUNT, EXTRA_SECRET_COUNT = 3, 20
# "right" is a mutant that only hidden cases catch; "time", one on which `check` would hang.
UNSPECIFIC_CAUSES = {"values", "some_cases", "out_of_range", "right", "time"}


def count_mutants(chapter: Chapter) -> Counter[str]:
    """Count mutants by outcome. One is equivalent if it passes the cases of every secret."""
    counts, namespace = Counter[str](), create_student_namespace(chapter)
    for name, solution in load_solutions(chapter).items():
        exercise, visible = chapter.exercises[name], chapter.visible[name]
        hidden = [
            exercise.hidden(str(secret))
            for secret in range(GRADING_SECRET_COUNT + EXTRA_SECRET_COUNT)
        ]
        for code in generate_mutants(solution):
            function = define_function(code, name, namespace)
            visible_cause = _get_cause(function, visible, explain=True)
            causes = (_get_cause(function, rubric) for rubric in hidden)
            hidden_causes = [next(causes) for _ in range(GRADING_SECRET_COUNT)]
            if {visible_cause, *hidden_causes} == {"right"} and all(
                cause == "right" for cause in causes
            ):
                counts["equivalent"] += 1
                continue
            counts.update(
                [
                    "non_equivalent",
                    "specific" if visible_cause not in UNSPECIFIC_CAUSES else "unspecific",
                ]
            )
            if "right" in hidden_causes or visible_cause == "right":
                counts["survived"] += "right" in hidden_causes
                label = "hidden tests miss" if "right" in hidden_causes else "check misses"
                diff = difflib.ndiff(solution.splitlines(), code.splitlines())
                line = next(line for line in diff if line.startswith("+"))
                print(f"  {label} {name}: {line[1:].strip()}")
    return counts


def _get_cause(function: object, rubric: Rubric, *, explain: bool = False) -> str:
    try:
        with limit_cpu_time(2), contextlib.redirect_stdout(io.StringIO()):
            if explain:
                return evaluate_answer(function, rubric).cause
            return "right" if passes_rubric(function, rubric) else "wrong"
    except CpuTimeout:
        return "time"


def print_counts(label: str, counts: Counter[str]) -> None:
    count = counts["non_equivalent"]
    print(
        f"{label:18} {count:5} mutants change the result ({counts['equivalent']} do not); "
        f"{count - counts['survived']} rejected; {counts['specific'] / count:.1%} specific"
    )


def main() -> int:
    course, total = Course.load_bundled(), Counter[str]()
    for chapter in [course.find_chapter(name) for name in sys.argv[1:]] or course.list_chapters():
        print_counts(chapter.name, counts := count_mutants(chapter))
        total += counts
    print_counts("all", total)
    return int(total["survived"] > 0 or total["specific"] < 0.8 * total["non_equivalent"])


if __name__ == "__main__":
    sys.exit(main())
