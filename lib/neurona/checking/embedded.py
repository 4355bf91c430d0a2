"""Hidden cases carried inside a test cell, for an nbgrader that lacks the course's config."""

import base64
import json
import zlib
from typing import Any

from neurona.checking.execution import run_answer
from neurona.checking.rubric import Rubric
from neurona.checking.serialization import decode_value, encode_value
from neurona.checking.verdict import evaluate_execution


def pack_rubric(rubric: Rubric) -> str:
    return base64.b64encode(zlib.compress(json.dumps(encode_value(rubric)).encode())).decode()


def verify(function: Any, packed: str) -> None:
    rubric = Rubric.from_fields(decode_value(json.loads(zlib.decompress(base64.b64decode(packed)))))
    execution = run_answer(function, rubric.inputs, rubric.off_limits, rubric.analytic)
    if evaluate_execution(rubric, execution).status != "right":
        raise AssertionError(f"{rubric.name}: hidden cases · casos ocultos")
