"""Students' notebook usage patterns, each as a small edit of a released notebook.

The verdict depends on the edit: most answers divide by a factor that only the pattern
sets to 2, or would set to another value if it were executed differently.
"""

from dataclasses import dataclass, field
from textwrap import dedent, indent

from nbformat.v4 import new_code_cell

from classroom import CHAPTER, Submission

# The titles that `check` displays.
RIGHT, WRONG, BLANK = "✓ Right", "✗ Not yet", "○ Not attempted"
DATA_CHAPTER = "01-data"


@dataclass(frozen=True)
class UsagePattern:
    """An edit of one exercise, and the verdict that `check` displays for it under "Run All"."""

    verdict: str
    answer: str
    before: list[str] = field(default_factory=list)  # cells above the answer cell
    between: list[str] = field(default_factory=list)  # cells between the answer and its test
    after: list[str] = field(default_factory=list)  # cells below the test cell
    at_end: list[str] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)  # content by relative path
    exercise: str = "derivative"
    chapter: str = CHAPTER
    needs_demo_cells: bool = False
    needs_kernel_restart: bool = False  # it changes state that the kernel's reset does not restore

    @property
    def test_cell_id(self):
        return f"{self.exercise}-test"

    def create_submission(self, course):
        """Return the solved notebook of `self.chapter` with this edit, and no saved outputs."""
        submission = Submission(course, self.chapter)
        answer_cell, test_cell = submission[self.exercise], submission[self.test_cell_id]
        answer_cell["source"] = self.answer
        answer_index, test_index = (
            submission.cells.index(answer_cell),
            submission.cells.index(test_cell),
        )
        # Descending order keeps the remaining indices valid.
        for index, sources in [
            (len(submission.cells), self.at_end),
            (test_index + 1, self.after),
            (test_index, self.between),
            (answer_index, self.before),
        ]:
            submission.cells[index:index] = [
                new_code_cell(source, id=f"student-{len(submission.cells) + offset}")
                for offset, source in enumerate(sources)
            ]
        submission.extra_files = {path: content.encode() for path, content in self.files.items()}
        return submission


def format_cell(source):
    return dedent(source).strip("\n")


def format_derivative(factor="2", *, prologue=""):
    """Return a `def` that runs `prologue`, and is correct only if `factor` evaluates to 2."""
    body = f"{prologue}\nreturn (f(x + h) - f(x - h)) / ({factor} * h)".lstrip("\n")
    return f"def derivative(f, x, h):\n{indent(body, '    ')}"


CORRECT_DEFINITION = format_derivative()
INCORRECT_DEFINITION = format_derivative("1")
USES_FACTOR = format_derivative("factor")

# The basic features of an IPython kernel. The other tables hold less common patterns.
CORE_PATTERNS = {
    "time_line_magic": UsagePattern(RIGHT, USES_FACTOR, before=["%time factor = 1 + 1"]),
    "time_magic_result_assigned": UsagePattern(RIGHT, f"factor = %time 1 + 1\n{USES_FACTOR}"),
    "time_magic_in_function_body": UsagePattern(
        RIGHT, format_derivative("factor", prologue="factor = %time 1 + 1")
    ),
    "time_cell_magic": UsagePattern(RIGHT, f"%%time\n{CORRECT_DEFINITION}"),
    "time_cell_magic_overwrites_factor": UsagePattern(
        WRONG, USES_FACTOR, before=["factor = 2", "%%time\nfactor = 1"]
    ),
    "capture_output_variable": UsagePattern(
        RIGHT, format_derivative("int(out.stdout)"), before=["%%capture out\nprint(2)"]
    ),
    "capture_around_incorrect_answer": UsagePattern(
        WRONG, f"%%capture out\n{INCORRECT_DEFINITION}"
    ),
    "underscore_result": UsagePattern(RIGHT, f"factor = _\n{USES_FACTOR}", before=["1 + 1"]),
    "underscore_skips_suppressed_result": UsagePattern(
        WRONG, f"factor = _\n{USES_FACTOR}", before=["1", "2;"]
    ),
    "input_history": UsagePattern(RIGHT, f"factor = eval(In[-2])\n{USES_FACTOR}", before=["1 + 1"]),
    "top_level_await": UsagePattern(
        RIGHT, USES_FACTOR, before=["import asyncio\nfactor = await asyncio.sleep(0, result=2)"]
    ),
    "lazy_import": UsagePattern(
        RIGHT, "lazy from fractions import Fraction\n" + format_derivative("int(Fraction(4, 2))")
    ),
    "dict_mutated_by_later_cell": UsagePattern(
        RIGHT,
        format_derivative("settings['factor']"),
        before=["settings = {'factor': 2}"],
        after=["settings['factor'] = 10"],
    ),
    "dict_mutated_before_test": UsagePattern(
        WRONG,
        format_derivative("settings['factor']"),
        before=["settings = {'factor': 2}"],
        between=["settings.update(factor=10)"],
    ),
    "tqdm_loop": UsagePattern(
        RIGHT, "from tqdm import tqdm\n" + format_derivative("sum(1 for _ in tqdm(range(2)))")
    ),
    "thread_pool_executor": UsagePattern(
        RIGHT,
        format_cell("""
            from concurrent.futures import ThreadPoolExecutor
            def derivative(f, x, h):
                with ThreadPoolExecutor(2) as pool:
                    upper, lower = pool.map(f, [x + h, x - h])
                return (upper - lower) / (2 * h)
        """),
    ),
    "multiprocessing_thread_pool": UsagePattern(
        RIGHT,
        format_cell("""
            from multiprocessing.pool import ThreadPool
            with ThreadPool(2) as pool:
                factor = sum(pool.map(abs, [-1, 1]))
        """)
        + f"\n{USES_FACTOR}",
    ),
}

DEFINITION_PATTERNS = {
    "decorator_without_wraps": UsagePattern(
        RIGHT,
        f"@halve\n{INCORRECT_DEFINITION}",
        before=["def halve(function):\n    return lambda *args: function(*args) / 2"],
    ),
    "decorator_discards_result": UsagePattern(
        WRONG,
        f"@log_calls\n{CORRECT_DEFINITION}",
        before=[
            format_cell("""
                import functools
                def log_calls(function):
                    @functools.wraps(function)
                    def wrapper(*args):
                        print(function(*args))
                    return wrapper
            """)
        ],
    ),
    "lambda_answer": UsagePattern(
        RIGHT, "derivative = lambda f, x, h: (f(x + h) - f(x - h)) / (2 * h)"
    ),
    "lambda_binds_loop_variable_late": UsagePattern(
        WRONG, USES_FACTOR, before=["getters = [lambda: n for n in (2, 3)]\nfactor = getters[0]()"]
    ),
    "partial_answer": UsagePattern(
        RIGHT,
        format_cell("""
            from functools import partial
            def divide_difference(factor, f, x, h):
                return (f(x + h) - f(x - h)) / (factor * h)
            derivative = partial(divide_difference, 2)
        """),
    ),
    "callable_dataclass_answer": UsagePattern(
        RIGHT,
        format_cell("""
            from dataclasses import dataclass
            @dataclass(frozen=True, slots=True)
            class Difference:
                factor: "int" = 2
                def __call__(self, f, x, h):
                    return (f(x + h) - f(x - h)) / (self.factor * h)
            derivative = Difference()
        """),
    ),
    "cached_helper": UsagePattern(
        RIGHT,
        format_derivative("get_factor()"),
        before=[
            "from functools import cache\nfactor = 2\n@cache\ndef get_factor():\n    return factor",
            "get_factor()",
            "factor = 5",
        ],
    ),
    "stale_cache": UsagePattern(
        WRONG,
        format_derivative("get_factor()"),
        before=[
            "from functools import cache\nfactor = 1\n@cache\ndef get_factor():\n    return factor",
            "print(get_factor())",
            "factor = 2",
        ],
    ),
    "mutable_default_argument": UsagePattern(
        WRONG,
        format_cell("""
            def derivative(f, x, h, values=[]):
                values += [f(x + h), f(x - h)]
                return (values[0] - values[1]) / (2 * h)
        """),
    ),
    "redefined_correctly_before_test": UsagePattern(
        RIGHT, INCORRECT_DEFINITION, between=[CORRECT_DEFINITION]
    ),
    "redefined_incorrectly_before_test": UsagePattern(
        WRONG, CORRECT_DEFINITION, between=[INCORRECT_DEFINITION]
    ),
    "redefined_incorrectly_at_end": UsagePattern(
        RIGHT, CORRECT_DEFINITION, at_end=[INCORRECT_DEFINITION]
    ),
    "function_name_reused_for_result": UsagePattern(
        RIGHT, CORRECT_DEFINITION, after=["derivative = derivative(np.sin, 1.0, 0.01)"]
    ),
    "global_overwritten_by_loop": UsagePattern(
        WRONG, USES_FACTOR, before=["factor = 2"], between=["for factor in range(5):\n    pass"]
    ),
    "global_statement": UsagePattern(
        RIGHT,
        USES_FACTOR,
        before=["def set_factor():\n    global factor\n    factor = 2", "set_factor()"],
    ),
    "cell_executed_exactly_once": UsagePattern(
        RIGHT, f"factor += 1\n{USES_FACTOR}", before=["factor = 1"]
    ),
    "duplicated_cell": UsagePattern(
        WRONG, USES_FACTOR, before=["factor = 1", "factor *= 2", "factor *= 2"]
    ),
    "exec_of_source_string": UsagePattern(RIGHT, f"exec({CORRECT_DEFINITION!r})"),
    "helper_deleted_after_test": UsagePattern(
        RIGHT, USES_FACTOR, before=["factor = 2"], after=["del factor"]
    ),
    "helper_deleted_before_test": UsagePattern(
        WRONG, USES_FACTOR, before=["factor = 2"], between=["del factor"]
    ),
    "builtin_shadowed_harmlessly": UsagePattern(
        RIGHT, format_derivative("len"), before=["len = 2\nlist = [1]\nprint = type = str = None"]
    ),
    "builtin_shadowed_then_called": UsagePattern(
        WRONG,
        format_derivative("sum([1, 1])"),
        before=["sum = 0\nfor n in range(3):\n    sum += n"],
    ),
    "star_import": UsagePattern(RIGHT, "from math import *\n" + format_derivative("sqrt(4)")),
    "star_import_replaces_builtin": UsagePattern(
        WRONG, format_derivative("pow(2, 1, 5)"), before=["from math import *"]
    ),
    "optional_import_fallback": UsagePattern(
        RIGHT,
        format_cell("""
            try:
                from google.colab import drive
                factor = 1
            except ImportError:
                factor = 2
        """)
        + f"\n{USES_FACTOR}",
    ),
    "future_import_in_earlier_cell": UsagePattern(
        RIGHT,
        "def get_factor() -> Undefined: ...\n"
        + format_derivative("(2 if get_factor.__annotations__['return'] == 'Undefined' else 1)"),
        before=["from __future__ import annotations"],
    ),
    "main_guard": UsagePattern(
        RIGHT, f"if __name__ == '__main__':\n{indent(CORRECT_DEFINITION, '    ')}"
    ),
    "file_variable_fallback": UsagePattern(
        RIGHT,
        USES_FACTOR,
        before=["try:\n    __file__\n    factor = 1\nexcept NameError:\n    factor = 2"],
    ),
    "file_variable_in_answer": UsagePattern(
        WRONG, format_derivative(prologue="print('running', __file__)")
    ),
    "prints_instead_of_returning": UsagePattern(
        WRONG, "def derivative(f, x, h):\n    print((f(x + h) - f(x - h)) / (2 * h))"
    ),
    "stub_left_above_return": UsagePattern(
        BLANK, format_derivative(prologue="raise NotImplementedError()")
    ),
    "assertion_fails_below_definition": UsagePattern(
        RIGHT, f"{CORRECT_DEFINITION}\nassert derivative(np.sin, 0.0, 0.1) == 1"
    ),
    "assertion_fails_in_answer": UsagePattern(WRONG, format_derivative(prologue="assert h > 1000")),
    "sys_exit_in_earlier_cell": UsagePattern(
        RIGHT, USES_FACTOR, before=["import sys\nfactor = 2\nsys.exit()"]
    ),
    "argument_modified_in_place": UsagePattern(
        WRONG,
        "def take_gradient_step(w, gradient, learning_rate):\n"
        "    w -= learning_rate * gradient\n    return w",
        exercise="take_gradient_step",
    ),
    "earlier_answer_reused": UsagePattern(
        RIGHT,
        format_cell("""
            def numerical_gradient(f, w, h):
                return np.array([partial_derivative(f, w, j, h) for j in range(len(w))])
        """),
        exercise="numerical_gradient",
    ),
    "lesson_variable_used": UsagePattern(
        RIGHT,
        "def squared_error(X, y, w):\n    return np.mean((X @ w - y) ** len(w_start))",
        exercise="squared_error",
        needs_demo_cells=True,
    ),
    "lesson_variable_instead_of_parameter": UsagePattern(
        WRONG,
        "def squared_error(X, y, w):\n    return np.mean((X @ w_start - y) ** 2)",
        exercise="squared_error",
        needs_demo_cells=True,
    ),
}

SYNTAX_PATTERNS = {
    "pasted_python_prompts": UsagePattern(
        RIGHT, ">>> " + CORRECT_DEFINITION.replace("\n", "\n... ")
    ),
    "pasted_ipython_prompts": UsagePattern(
        RIGHT, "In [7]: " + CORRECT_DEFINITION.replace("\n", "\n   ...: ")
    ),
    "leading_indentation": UsagePattern(RIGHT, indent(CORRECT_DEFINITION, "    ")),
    "tab_indentation": UsagePattern(RIGHT, CORRECT_DEFINITION.replace("    ", "\t")),
    "crlf_line_endings": UsagePattern(
        RIGHT, f"factor = 1 + \\\n1\n{USES_FACTOR}".replace("\n", "\r\n")
    ),
    # The parser normalises MICRO SIGN to GREEK SMALL LETTER MU.
    "non_ascii_names": UsagePattern(
        RIGHT, format_derivative("año * \u03bc"), before=["año = 1\n\u00b5 = 2"]
    ),
    "magic_inside_string": UsagePattern(
        RIGHT,
        'notes = """\n%time first\n!second\n"""\n'
        + format_derivative("(notes.count('%') + notes.count('!'))"),
    ),
    "modulo_on_continuation_line": UsagePattern(RIGHT, f"factor = (12\n%10)\n{USES_FACTOR}"),
    "help_suffix_above_definition": UsagePattern(RIGHT, f"np.diff?\n{CORRECT_DEFINITION}"),
    "shell_command_above_definition": UsagePattern(RIGHT, f"!echo start\n{CORRECT_DEFINITION}"),
    "automagic_cd": UsagePattern(
        RIGHT,
        f"factor = int(open('factor.txt').read())\n{USES_FACTOR}",
        before=["cd data"],
        files={"data/factor.txt": "2", "factor.txt": "1"},
    ),
    "output_history_by_number": UsagePattern(
        RIGHT, f"factor = Out[5]\n{USES_FACTOR}", before=["1 + 1", "7"], needs_demo_cells=True
    ),
    "double_underscore_result": UsagePattern(
        RIGHT, f"factor = __\n{USES_FACTOR}", before=["2", "7"]
    ),
    "ipython_detection": UsagePattern(
        RIGHT,
        USES_FACTOR,
        before=["from IPython import get_ipython\nfactor = 2 if get_ipython() else 1"],
    ),
    "exported_magic_call": UsagePattern(
        RIGHT, USES_FACTOR, before=["get_ipython().run_cell_magic('time', '', 'factor = 2')"]
    ),
}

MAGIC_PATTERNS = {
    "writefile_then_import": UsagePattern(
        RIGHT,
        "from helpers import derivative",
        before=[f"%%writefile helpers.py\n{CORRECT_DEFINITION}"],
    ),
    "own_module_shadows_installed_package": UsagePattern(
        RIGHT,
        f"from et_xmlfile import factor\n{USES_FACTOR}",
        files={"et_xmlfile.py": "factor = 2"},
        needs_kernel_restart=True,
    ),
    "writefile_append_then_run": UsagePattern(
        RIGHT,
        "%run helpers.py",
        before=[
            f"%%writefile helpers.py\n{USES_FACTOR}\n",
            "%%writefile -a helpers.py\nfactor = 2",
        ],
    ),
    "writefile_never_executed": UsagePattern(
        WRONG, USES_FACTOR, before=["factor = 1", "%%writefile settings.py\nfactor = 2"]
    ),
    "module_rewritten_without_reload": UsagePattern(
        WRONG,
        "import helpers\n" + format_derivative("helpers.factor"),
        before=[
            "%%writefile helpers.py\nfactor = 1",
            "import helpers",
            "%%writefile helpers.py\nfactor = 1 + 1",
        ],
    ),
    "autoreload": UsagePattern(
        RIGHT,
        format_derivative("helpers.factor"),
        before=[
            "%load_ext autoreload\n%autoreload 2",
            "import helpers",
            "%%writefile helpers.py\nfactor = 1 + 1",
        ],
        files={"helpers.py": "factor = 1\n"},
        needs_kernel_restart=True,
    ),
    "run_with_arguments": UsagePattern(
        RIGHT,
        USES_FACTOR,
        before=["value = 2", "%run settings.py $value"],
        files={"settings.py": "import sys\nfactor = int(sys.argv[1])\n"},
    ),
    "run_in_notebook_namespace": UsagePattern(
        RIGHT,
        USES_FACTOR,
        before=["factor = 1", "%run -i settings.py"],
        files={"settings.py": "factor += 1\n"},
    ),
    "run_script_without_notebook_globals": UsagePattern(
        WRONG, "%run helpers.py", before=["factor = 2"], files={"helpers.py": USES_FACTOR}
    ),
    "store_and_restore": UsagePattern(
        RIGHT, USES_FACTOR, before=["factor = 2\n%store factor", "factor = 1", "%store -r factor"]
    ),
    "env_magic": UsagePattern(
        RIGHT,
        "import os\n" + format_derivative("int(os.environ['FACTOR'])"),
        before=["%env FACTOR=2"],
    ),
    "cd_magic_selects_other_file": UsagePattern(
        WRONG,
        f"factor = int(open('factor.txt').read())\n{USES_FACTOR}",
        before=["%cd data"],
        files={"data/factor.txt": "1", "factor.txt": "2"},
    ),
    "reset_selective_unshadows_builtin": UsagePattern(
        RIGHT, format_derivative("abs(-2)"), before=["abs = 0", "%reset_selective -f ^abs$"]
    ),
    "reset_selective_removes_helper": UsagePattern(
        WRONG, USES_FACTOR, before=["factor = 2"], between=["%reset_selective -f ^factor$"]
    ),
    "reset_at_end": UsagePattern(RIGHT, USES_FACTOR, before=["factor = 2"], at_end=["%reset -f"]),
    "xdel_removes_helper": UsagePattern(
        WRONG, USES_FACTOR, before=["factor = 2"], between=["%xdel factor"]
    ),
    "who_ls_result": UsagePattern(
        RIGHT,
        format_derivative("len(names)"),
        before=["first = second = 1j\nnames = %who_ls complex"],
    ),
    "timeit_result_object": UsagePattern(
        RIGHT, format_derivative("timing.loops"), before=["timing = %timeit -o -q -n2 -r1 pass"]
    ),
    "timeit_assignment_is_local": UsagePattern(
        WRONG, USES_FACTOR, before=["factor = 1", "%%timeit -n1 -r1\nfactor = 2"]
    ),
    "timeit_side_effects": UsagePattern(
        RIGHT,
        format_derivative("len(calls)"),
        before=["calls = []\n%timeit -n2 -r1 calls.append(0)"],
    ),
    "prun_cell_magic": UsagePattern(RIGHT, f"%%prun -q\n{CORRECT_DEFINITION}"),
    "cell_disabled_by_script_magic": UsagePattern(
        RIGHT, USES_FACTOR, before=["factor = 2", "%%script false --no-raise-error\nfactor = 1"]
    ),
    "code_under_markdown_magic": UsagePattern(
        WRONG, USES_FACTOR, before=["factor = 1", "%%markdown\nfactor = 2"]
    ),
    "custom_line_magic": UsagePattern(
        RIGHT,
        f"factor = %double 1\n{USES_FACTOR}",
        before=[
            format_cell("""
                from IPython.core.magic import register_line_magic
                @register_line_magic
                def double(line):
                    return 2 * int(line)
            """)
        ],
    ),
    "matplotlib_inline": UsagePattern(
        RIGHT,
        format_derivative("line.get_ydata()[-1]"),
        before=[
            "%matplotlib inline\n%config InlineBackend.figure_format = 'retina'\n"
            "(line,) = plt.plot([1, 2])\nplt.show()"
        ],
    ),
    # The inline backend closes every figure at the end of a cell.
    "figure_closed_between_cells": UsagePattern(
        RIGHT,
        f"plt.plot([0, 1])\nplt.plot([1, 0])\nfactor = len(plt.gca().lines)\n{USES_FACTOR}",
        before=["plt.plot([1, 2])"],
    ),
}

LIBRARY_PATTERNS = {
    "companion_package_on_sys_path": UsagePattern(
        RIGHT,
        "import sys\nsys.path.append('src')\nfrom calculus.finite import derivative",
        files={"src/calculus/__init__.py": "", "src/calculus/finite.py": CORRECT_DEFINITION},
    ),
    "incorrect_companion_module": UsagePattern(
        WRONG, "from helpers import derivative", files={"helpers.py": INCORRECT_DEFINITION}
    ),
    "pickled_notebook_class": UsagePattern(
        RIGHT,
        format_derivative("restored.factor"),
        before=[
            "class Settings:\n    pass\nsettings = Settings()\nsettings.factor = 2",
            "import pickle\nwith open('settings.pkl', 'wb') as file:\n"
            "    pickle.dump(settings, file)",
            "with open('settings.pkl', 'rb') as file:\n    restored = pickle.load(file)",
        ],
    ),
    "deepcopy_of_settings": UsagePattern(
        RIGHT,
        format_derivative("settings['factors'][0]"),
        before=["import copy\nsettings = {'factors': [2]}"],
        between=["copy.deepcopy(settings)['factors'][0] = 1"],
    ),
    "shallow_copy_of_settings": UsagePattern(
        WRONG,
        format_derivative("settings['factors'][0]"),
        before=["import copy\nsettings = {'factors': [2]}"],
        between=["copy.copy(settings)['factors'][0] = 1"],
    ),
    "numpy_file_in_temporary_directory": UsagePattern(
        RIGHT,
        USES_FACTOR,
        before=[
            format_cell("""
                import tempfile
                with tempfile.TemporaryDirectory() as directory:
                    np.save(f"{directory}/factor.npy", 2)
                    factor = int(np.load(f"{directory}/factor.npy"))
            """)
        ],
    ),
    "shutil_copy_of_companion_file": UsagePattern(
        RIGHT,
        f"factor = int(open('backup.txt').read())\n{USES_FACTOR}",
        before=["import shutil\nshutil.copy('factor.txt', 'backup.txt')"],
        files={"factor.txt": "2"},
    ),
    "sqlite_database": UsagePattern(
        RIGHT,
        USES_FACTOR,
        before=[
            format_cell("""
                import sqlite3
                with sqlite3.connect("results.db") as database:
                    database.execute("create table settings as select 2 as factor")
                (factor,) = database.execute("select factor from settings").fetchone()
                database.close()
            """)
        ],
    ),
    "doctest_testmod": UsagePattern(
        RIGHT,
        USES_FACTOR,
        before=[
            'def double(n):\n    """\n    >>> double(1)\n    2\n    >>> double(2)\n    4\n    """\n'
            "    return 2 * n",
            "import doctest\nfactor = doctest.testmod().attempted",
        ],
    ),
    "unittest_main": UsagePattern(
        RIGHT,
        USES_FACTOR,
        before=[
            format_cell("""
                import unittest
                class TestArithmetic(unittest.TestCase):
                    def test_sum(self):
                        self.assertEqual(1 + 1, 2)
                    def test_product(self):
                        self.assertEqual(1 * 1, 1)
                factor = unittest.main(argv=[""], exit=False).result.testsRun
            """)
        ],
    ),
    "inspect_getsource": UsagePattern(
        RIGHT,
        "import inspect\n" + format_derivative("len(inspect.getsource(helper).splitlines())"),
        before=["def helper():\n    pass"],
    ),
    "argparse_known_arguments": UsagePattern(
        RIGHT,
        USES_FACTOR,
        before=[
            format_cell("""
                import argparse
                parser = argparse.ArgumentParser()
                parser.add_argument("--scale", default=2)
                factor = parser.parse_known_args()[0].scale
            """)
        ],
    ),
    "logging_to_file": UsagePattern(
        RIGHT,
        f"factor = int(open('run.log').read())\n{USES_FACTOR}",
        before=[
            "import logging\n"
            "logging.basicConfig(filename='run.log', format='%(message)s', level=logging.INFO)\n"
            "logging.info(2)"
        ],
    ),
    "warnings_as_errors": UsagePattern(
        RIGHT,
        USES_FACTOR,
        before=[
            "import warnings\nwarnings.simplefilter('error', RuntimeWarning)",
            "try:\n    factor = np.log(0)\nexcept RuntimeWarning:\n    factor = 2",
        ],
    ),
    "numpy_seterr_raise": UsagePattern(
        RIGHT,
        USES_FACTOR,
        before=[
            "np.seterr(all='raise')",
            "try:\n    factor = np.log(0)\nexcept FloatingPointError:\n    factor = 2",
        ],
    ),
    "numpy_print_precision": UsagePattern(
        WRONG,
        format_derivative("float(str(np.array([2.25]))[1:-1]) / 1.125"),
        before=["np.set_printoptions(precision=0)"],
    ),
    "numpy_global_seed": UsagePattern(
        RIGHT,
        f"factor = np.random.randint(1000) - 100\n{USES_FACTOR}",
        before=["np.random.seed(42)"],
    ),
    "decimal_context_precision": UsagePattern(
        RIGHT,
        format_derivative("float(decimal.Decimal(9) / 4)"),
        before=["import decimal\ndecimal.getcontext().prec = 1"],
    ),
    "recursion_limit_raised": UsagePattern(
        RIGHT,
        format_derivative("recurse(4000)"),
        before=[
            "import sys\nsys.setrecursionlimit(10_000)",
            "def recurse(depth):\n    return recurse(depth - 1) if depth else 2",
        ],
    ),
    "widget_observer": UsagePattern(
        RIGHT,
        format_derivative("values[-1]"),
        before=[
            format_cell("""
                import ipywidgets
                values, slider = [], ipywidgets.IntSlider(1)
                slider.observe(lambda change: values.append(change.new), "value")
                slider
            """),
            "slider.value = 2",
        ],
    ),
    "widget_interact": UsagePattern(
        RIGHT,
        USES_FACTOR,
        before=[
            format_cell("""
                from ipywidgets import interact
                @interact(value=(0, 4))
                def set_factor(value):
                    global factor
                    factor = value
            """)
        ],
    ),
    "display_without_import": UsagePattern(RIGHT, format_derivative(prologue="display(x)")),
    "display_handle_and_clear_output": UsagePattern(
        RIGHT,
        "from IPython.display import Markdown, clear_output\n"
        "progress = display(Markdown('start'), display_id=True)\n"
        + format_derivative(prologue="clear_output(wait=True)\nprogress.update(Markdown(f'{x}'))"),
    ),
    "tqdm_notebook": UsagePattern(
        RIGHT, f"from tqdm.notebook import trange\nfactor = len(list(trange(2)))\n{USES_FACTOR}"
    ),
    "asyncio_task_awaited_in_later_cell": UsagePattern(
        RIGHT,
        f"factor = await task\n{USES_FACTOR}",
        before=["import asyncio\ntask = asyncio.ensure_future(asyncio.sleep(0.01, result=2))"],
    ),
    "async_answer": UsagePattern(WRONG, f"async {CORRECT_DEFINITION}"),
    "background_thread_joined_later": UsagePattern(
        RIGHT,
        f"thread.join()\nfactor = results.get_nowait()\n{USES_FACTOR}",
        before=[
            "import queue, threading\nresults = queue.Queue()\n"
            "thread = threading.Timer(0.01, results.put, [2])\nthread.start()"
        ],
    ),
    "signal_alarm_timeout": UsagePattern(
        RIGHT,
        USES_FACTOR,
        before=[
            format_cell("""
                import signal, time
                def raise_timeout(*_):
                    raise TimeoutError
                signal.signal(signal.SIGALRM, raise_timeout)
                try:
                    signal.setitimer(signal.ITIMER_REAL, 0.01)
                    time.sleep(1)
                except TimeoutError:
                    factor = 2
            """)
        ],
    ),
    "stdout_replaced_across_cells": UsagePattern(
        RIGHT,
        f"factor = int(buffer.getvalue())\n{USES_FACTOR}",
        before=["import io, sys\nsys.stdout = buffer = io.StringIO()", "print(2)"],
        needs_kernel_restart=True,
    ),
    "stdout_encoding_and_flush": UsagePattern(
        RIGHT,
        "import sys\n"
        + format_derivative(prologue="print('∂f/∂x', sys.stdout.encoding.lower(), flush=True)"),
    ),
    "monkeypatched_module": UsagePattern(
        WRONG,
        format_derivative("statistics.mean([1, 3])"),
        before=["import statistics\nstatistics.mean = max"],
        needs_kernel_restart=True,
    ),
}

PANDAS_PATTERNS = {
    "pandas_progress_apply": UsagePattern(
        RIGHT,
        format_cell("""
            def parse_amounts(amounts):
                return pd.to_numeric(amounts.progress_apply(lambda text: text.replace(",", ".")))
        """),
        before=["from tqdm.auto import tqdm\ntqdm.pandas()"],
        exercise="parse_amounts",
        chapter=DATA_CHAPTER,
    ),
    "pandas_query_with_global": UsagePattern(
        RIGHT,
        format_cell("""
            def drop_duplicate_rows(table):
                flagged = table.assign(repeated=table.duplicated())
                unique = flagged.query("repeated == @keep").drop(columns="repeated")
                return unique, len(table) - len(unique)
        """),
        before=["keep = False"],
        exercise="drop_duplicate_rows",
        chapter=DATA_CHAPTER,
    ),
    "pandas_companion_csv": UsagePattern(
        RIGHT,
        format_cell("""
            def normalize_city_names(cities):
                return cities.str.strip().str.capitalize().replace(spellings_by_typo)
        """),
        before=["spellings_by_typo = pd.read_csv('cities.csv', index_col=0)['city'].to_dict()"],
        files={"cities.csv": "typo,city\nHuanuco,Huánuco\n"},
        exercise="normalize_city_names",
        chapter=DATA_CHAPTER,
    ),
    "pandas_inplace_returns_none": UsagePattern(
        WRONG,
        format_cell("""
            def drop_duplicate_rows(table):
                count = table.duplicated().sum()
                return table.copy().drop_duplicates(inplace=True), count
        """),
        exercise="drop_duplicate_rows",
        chapter=DATA_CHAPTER,
    ),
    "pandas_chained_assignment": UsagePattern(
        WRONG,
        format_cell("""
            def impute_missing_values(column, value):
                table = pd.DataFrame({"filled": column})
                table["filled"][column.isna()] = value
                return table["filled"], column.isna().astype(int)
        """),
        exercise="impute_missing_values",
        chapter=DATA_CHAPTER,
    ),
}

PATTERNS = (
    CORE_PATTERNS
    | DEFINITION_PATTERNS
    | SYNTAX_PATTERNS
    | MAGIC_PATTERNS
    | LIBRARY_PATTERNS
    | PANDAS_PATTERNS
)
