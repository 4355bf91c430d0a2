"""Explain a syntax error from the text of its line."""

import re

from neurona.i18n import Text

VISIBLE_NO_BREAK_SPACE = "⍽"

EXPLANATIONS = {
    VISIBLE_NO_BREAK_SPACE: Text(
        en="The line has a non-breaking space, shown here as `⍽`. It comes with text that is "
        "copied "
        "from a web page or a PDF: delete it, and type an ordinary space.",
        es="La línea tiene un espacio de no separación, que aquí se muestra como `⍽`. Viene en el "
        "texto copiado de una página web o un PDF: bórralo y escribe un espacio normal.",
    ),
    "[“”‘’−–×·÷²³≤≥≠√]": Text(
        en="The line has a typographic symbol, as in printed text. Python needs the keyboard's "
        "own: straight quotes, `-`, `*`, `/`, `**`, `<=` or `>=`.",
        es="La línea tiene un símbolo tipográfico, como los de un texto impreso. Python necesita "
        "los del teclado: comillas rectas, `-`, `*`, `/`, `**`, `<=` o `>=`.",
    ),
    r"^(if|elif|while)\b[^(]*[^=!<>]=[^=]": Text(
        en="`=` assigns a value. To compare two values, write `==`.",
        es="`=` asigna un valor. Para comparar dos valores, escribe `==`.",
    ),
    r"^(def|for|if|elif|else|while)\b[^:]*$": Text(
        en="A line that opens a block ends with `:`.",
        es="Una línea que abre un bloque termina en `:`.",
    ),
    r"(?<![\w.])\d+(?![eE][-+]?\d)[A-Za-z]": Text(
        en="A number stands right before a name. A product needs its `*`, as in `2 * h`.",
        es="Hay un número pegado a un nombre. Un producto necesita su `*`, como en `2 * h`.",
    ),
}
UNREADABLE_LINE = Text(
    en="Python could not read this line. An unclosed bracket or quote on an earlier line is also "
    "reported here.",
    es="Python no pudo leer esta línea. Un paréntesis o unas comillas sin cerrar en una línea "
    "anterior también se señalan aquí.",
)


def explain_syntax_error(line: str) -> Text:
    code = line.partition("#")[0].strip()
    matches = (text for pattern, text in EXPLANATIONS.items() if re.search(pattern, code))
    return next(matches, UNREADABLE_LINE)
