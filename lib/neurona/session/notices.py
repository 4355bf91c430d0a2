"""Cards about the state of the kernel: what has not run, why, and how to recover."""

from neurona.display.cards import show_card
from neurona.i18n import Text
from neurona.session.definitions import CellFailure

RUN_ALL = Text(
    en="choose Run → Run All Cells (in Colab, Runtime → Run all)",
    es="elige Ejecutar → Ejecutar todas las celdas (en Colab, Entorno de ejecución → Ejecutar "
    "todo)",
)
SET_UP_TITLE = Text(en="✓ The set-up cell ran", es="✓ La celda de preparación se ejecutó")
SET_UP = Text(
    en="Go on to the next cell.\nComing back another day? This message is saved, but Python "
    "starts empty: first {run_all}.",
    es="Sigue con la próxima celda.\n¿Vuelves otro día? Este mensaje queda guardado, pero Python "
    "arranca vacío: primero {run_all}.",
).format(run_all=RUN_ALL)
FRESH_KERNEL_TITLE = Text(en="↻ Python has started afresh", es="↻ Python empezó de cero")
FRESH_KERNEL = Text(
    en="It does not know `{name}`, because the cells at the top have not run in this session. "
    "Your answers are still in their cells. To carry on, {run_all}.",
    es="No conoce `{name}` porque las primeras celdas no se han ejecutado en esta sesión. Tus "
    "respuestas siguen en sus celdas. Para continuar, {run_all}.",
)
NOT_RUN_LABEL = Text(en="↻ Not run yet", es="↻ Sin ejecutar")
NOT_RUN = Text(
    en="No cell has defined `{name}` in this session. Run the cell that defines it and then this "
    "one; or {run_all}.",
    es="Ninguna celda ha definido `{name}` en esta sesión. Ejecuta la celda donde se define y "
    "luego esta; o {run_all}.",
)
FAILED_LABEL = Text(en="⚠ Its cell did not run", es="⚠ Su celda no se ejecutó")
RENAMED_LABEL = Text(en="⚠ Missing from its cell", es="⚠ Falta en su celda")
SYNTAX_ERROR = Text(
    en="Python could not read the cell that defines `{name}`, so your latest code was not "
    "checked. Fix the syntax, run that cell again, and then this one.",
    es="Python no pudo leer la celda que define `{name}`, así que tu último código no se "
    "comprobó. Corrige la sintaxis, vuelve a ejecutar esa celda y luego esta.",
)
RUNTIME_ERROR = Text(
    en="The cell stopped before it defined `{name}`, so your latest code was not checked. Fix "
    "the error, run that cell again, and then this one.",
    es="La celda se detuvo antes de definir `{name}`, así que tu último código no se comprobó. "
    "Corrige el error, vuelve a ejecutar esa celda y luego esta.",
)
RENAMED = Text(
    en="The cell ran, but it no longer defines `{name}`, so nothing was checked. Keep the line "
    "`def {name}(…):` with that exact name, run its cell, and then this one.",
    es="La celda se ejecutó, pero ya no define `{name}`, así que no se comprobó nada. Conserva "
    "la línea `def {name}(…):` con ese nombre exacto, ejecuta su celda y luego esta.",
)
LINE_LABEL = Text(en="Line {number} of that cell", es="Línea {number} de esa celda")
ERROR_LABEL = Text(en="Python's message", es="Mensaje de Python")
HALTED_TITLE = Text(en="Execution stopped at this cell", es="La ejecución se detuvo en esta celda")
HALTED = Text(
    en="If you were running all the cells, those below did not run. Fix the error first.",
    es="Si estabas ejecutando todas las celdas, las de abajo no se ejecutaron. Corrige primero "
    "el error.",
)
TRUNCATED_TITLE = Text(en="Too much output", es="Demasiada salida")
TRUNCATED = Text(
    en="Only the beginning of what your code prints is shown. If it does not finish, stop it "
    "with the ■ button, and look for a loop that never ends.",
    es="Solo se muestra el comienzo de lo que imprime tu código. Si no termina, detenlo con el "
    "botón ■ y busca un bucle sin fin.",
)
LESSON_VALUES_TITLE = Text(
    en="This cell uses the lesson's own {names}",
    es="Esta celda usa los valores de la lección para {names}",
)
LESSON_VALUES = Text(
    en="The values that you gave them in your cells do not affect it.",
    es="Los valores que asignaste en tus celdas no la afectan.",
)


def format_names(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def get_failure_label(failure: CellFailure) -> Text:
    return FAILED_LABEL if failure.error else RENAMED_LABEL


def show_set_up_notice() -> None:
    show_card("right", SET_UP_TITLE, SET_UP)


def show_fresh_kernel_notice(name: str) -> None:
    show_card("hint", FRESH_KERNEL_TITLE, FRESH_KERNEL.format(name=name, run_all=RUN_ALL))


def show_not_run_notice(name: str) -> None:
    show_card("hint", f"{NOT_RUN_LABEL} · {name}", NOT_RUN.format(name=name, run_all=RUN_ALL))


def show_failure_notice(failure: CellFailure) -> None:
    message = SYNTAX_ERROR if failure.is_syntax_error else RUNTIME_ERROR
    details = []
    if line := failure.line.strip():
        caret_index = failure.column - 1 - failure.line.index(line)
        caret = f"\n{' ' * caret_index}^" if 0 <= caret_index <= len(line) else ""
        details.append((LINE_LABEL.format(number=failure.line_number), line + caret))
    if failure.error:
        details.append((ERROR_LABEL, failure.error))
    title = f"{get_failure_label(failure)} · {failure.name}"
    show_card(
        "wrong", title, (message if failure.error else RENAMED).format(name=failure.name), details
    )


def show_halted_notice() -> None:
    show_card("blank", HALTED_TITLE, HALTED)


def show_truncation_notice() -> None:
    show_card("blank", TRUNCATED_TITLE, TRUNCATED)


def show_lesson_values_notice(names: list[str]) -> None:
    show_card("blank", LESSON_VALUES_TITLE.format(names=format_names(names)), LESSON_VALUES)
