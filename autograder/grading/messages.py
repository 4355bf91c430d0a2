"""What the grader tells a student, beyond what `check` can."""

from neurona.checking.messages import STATUS_LABELS
from neurona.i18n import Text

HEADINGS = STATUS_LABELS | {
    "wrong": Text(en="✗ Not right", es="✗ Incorrecto"),
    "manual": Text(en="✎ Graded by hand", es="✎ Calificado a mano"),
    "held": Text(en="✎ Waiting for your instructor", es="✎ Pendiente de tu docente"),
}

TOO_LARGE = Text(
    en="`{file}` is larger than the {limit:g} MB allowed. Clear its outputs and hand it in again.",
    es="`{file}` pesa más de los {limit:g} MB permitidos. Borra sus salidas y vuelve a entregarlo.",
)
TOO_MUCH_CODE = Text(
    en="`{file}` has more than {cells} cells, or more than {megabytes} MB of code and text.",
    es="`{file}` tiene más de {cells} celdas, o más de {megabytes} MB de código y texto.",
)
DAMAGED = Text(
    en="`{file}` is damaged, or its upload was cut short.",
    es="`{file}` está dañado, o no terminó de subirse.",
)
WEB_PAGE = Text(
    en="`{file}` is a web page or a link, not the notebook itself.",
    es="`{file}` es una página web o un enlace, no el cuaderno.",
)
NOT_A_NOTEBOOK = Text(
    en="`{file}` is not a notebook: hand in the `.ipynb` file.",
    es="`{file}` no es un cuaderno: entrega el archivo `.ipynb`.",
)
ANOTHER_NOTEBOOK = Text(
    en="`{file}` is a notebook, but it has none of this chapter's exercises. Is it another's?",
    es="`{file}` es un cuaderno, pero no trae los ejercicios de este capítulo. ¿Es de otro?",
)
NOTHING = Text(en="The submission holds no file.", es="La entrega no tiene ningún archivo.")
NOT_HANDED_IN = Text(
    en="`{file}` was not handed in with the rest.", es="`{file}` no se entregó junto con el resto."
)

RENAMED = Text(en="`{file}` was graded as `{name}`.", es="`{file}` se calificó como `{name}`.")
CHOSEN = Text(
    en="There were {count} copies. `{file}` was graded: none has more answers.",
    es="Había {count} copias. Se calificó `{file}`: ninguna tiene más respuestas.",
)
FOUND_ELSEWHERE = Text(
    en="Your answer to `{name}` was not in its cell, and was taken from where you wrote it.",
    es="Tu respuesta a `{name}` no estaba en su celda; se tomó de donde la escribiste.",
)
RETYPED = Text(
    en="The cell of `{name}` had changed type, and was changed back.",
    es="La celda de `{name}` había cambiado de tipo y se restauró.",
)
ANSWER_LOST = Text(
    en="The cell of `{name}` was deleted, and no answer to it was found elsewhere.",
    es="La celda de `{name}` se borró y no apareció ninguna respuesta en otro lugar.",
)
SPARE_STUB = Text(
    en="An empty copy of an answer cell was left out.",
    es="Se dejó fuera una copia vacía de una celda de respuesta.",
)
RESTORED = Text(
    en="These cells were missing or changed, and the course's own were used: {names}.",
    es="Estas celdas faltaban o habían cambiado, y se usaron las del curso: {names}.",
)
MARKS_LOST = Text(
    en="The notebook had lost its grading marks; your answers were recognised without them.",
    es="El cuaderno perdió sus marcas de calificación; tus respuestas se hallaron sin ellas.",
)
SKIPPED = Text(
    en="This code was skipped: `{line}`. {why}", es="Se omitió este código: `{line}`. {why}"
)

RAISED = Text(en="It raised `{error}`.", es="Lanzó `{error}`.")

TERMINATIONS = {
    "time": Text(
        en="It did not finish in the time allowed. Look for a loop that never ends.",
        es="No terminó en el tiempo permitido. Busca un bucle que nunca acaba.",
    ),
    "memory": Text(
        en="It used more memory than is allowed.", es="Usó más memoria de la permitida."
    ),
    "disk": Text(
        en="It wrote more files or data than is allowed.",
        es="Escribió más archivos o datos de los permitidos.",
    ),
    "crash": Text(
        en="Python itself stopped while running it, or its result was too large to read.",
        es="Python se cerró mientras lo ejecutaba, o su resultado era demasiado grande.",
    ),
}
UNDEFINED = Text(
    en="Your notebook defines nothing called `{name}`. Keep the function's name as it came.",
    es="Tu cuaderno no define nada llamado `{name}`. Conserva el nombre original de la función.",
)
HIDDEN = Text(
    en="It passes the cases that `check` shows, but not other inputs of the same kind. Does it "
    "rely on their sizes or values, or on a variable from another cell?",
    es="Pasa los casos que muestra `check`, pero no otras entradas del mismo tipo. ¿Depende de "
    "sus tamaños o valores, o de una variable de otra celda?",
)
TEST_PASSED = Text(en="The test passes.", es="La prueba pasa.")
TEST_FAILED = Text(en="The test does not pass.", es="La prueba no pasa.")
PARTLY = Text(en="The test gives part of the points.", es="La prueba da una parte de los puntos.")
BY_HAND = Text(en="Your instructor grades this one.", es="Esta la califica tu docente.")
NO_ANSWER = Text(en="There is no answer.", es="No hay respuesta.")

CHECK_PASSED = Text(
    en="The saved output shows that `check` passed this code, but it fails when the notebook is "
    "run again for grading. {why}",
    es="La salida guardada muestra que `check` aprobó este código, pero falla al volver a "
    "ejecutar el cuaderno para calificarlo. {why}",
)
MISSING_MODULE = Text(
    en="It needs the module `{name}`, which is not installed for grading and was not handed in.",
    es="Necesita el módulo `{name}`, que no está instalado para calificar ni venía en la entrega.",
)
NOT_RUN = Text(
    en="It was not run: earlier cells used up the notebook's time, or kept stopping Python.",
    es="No se ejecutó: las celdas anteriores agotaron el tiempo del cuaderno o cerraban Python.",
)
RESTRICTIONS = {
    "process": Text(
        en="It depends on running another program, which is not allowed during grading.",
        es="Depende de ejecutar otro programa, lo que no se permite al calificar.",
    ),
    "network": Text(
        en="It depends on the network, which is not available during grading.",
        es="Depende de la red, que no está disponible al calificar.",
    ),
    "file": Text(
        en="It depends on a file that is out of reach during grading: `{path}`.",
        es="Depende de un archivo al que no hay acceso al calificar: `{path}`.",
    ),
    "input": Text(
        en="It depends on a value typed into `input()`, and nobody types during grading.",
        es="Depende de un valor escrito en `input()`, y nadie escribe al calificar.",
    ),
    "system_call": Text(
        en="It depends on a system operation that is not allowed during grading.",
        es="Depende de una operación del sistema que no se permite al calificar.",
    ),
    "stderr": Text(
        en="The test raised no error but wrote to stderr, which may be how it reports a failure.",
        es="La prueba no lanzó ningún error, pero escribió en stderr: quizá así avisa de un fallo.",
    ),
}
