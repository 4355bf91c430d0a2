"""The figures of chapter 13: computational graphs, a Jacobian, broadcasting and loss curves."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch
from matplotlib.ticker import MaxNLocator

from neurona.arrays import Array
from neurona.display import plots, styles
from neurona.i18n import Text
from neurona.operations import Tape

BOX_WIDTH, BOX_HEIGHT = 0.72, 0.56
LEAF_COLOR, OPERATION_COLOR, ACTIVE_COLOR = "#f0f0f0", "#dcecf7", "#fde3b0"

BACKWARD_START = Text(
    en="Start: the loss has gradient 1, and every other node 0",
    es="Inicio: la pérdida tiene gradiente 1, y los demás nodos, 0",
)
BACKWARD_STEP = Text(
    en="Step {step}: the VJP of {operation} sends the gradient of {name} to its inputs",
    es="Paso {step}: el VJP de {operation} envía el gradiente de {name} a sus entradas",
)
INPUT_INDEX = Text(en="input index", es="índice de la entrada")
OUTPUT_INDEX = Text(en="output index", es="índice de la salida")
DERIVATIVE = Text(en="derivative", es="derivada")
BROADCAST_FORWARD = Text(
    en="Forward: b is copied to every row", es="Hacia adelante: b se copia en cada fila"
)
BROADCAST_BACKWARD = Text(
    en="Backward: the rows of g are summed", es="Hacia atrás: se suman las filas de g"
)
COPIES = Text(en="copies", es="copias")
STEP = Text(en="step", es="paso")
EPOCH = Text(en="epoch", es="época")
BATCH_LOSS = Text(en="loss on the mini-batch", es="pérdida en el minilote")
CROSS_ENTROPY = Text(en="cross-entropy", es="entropía cruzada")
TRAINING = Text(en="training", es="entrenamiento")
VALIDATION = Text(en="validation", es="validación")


def draw_graph(
    tape: Tape,
    values: Mapping[str, Any] | None = None,
    grads: Mapping[str, Any] | None = None,
    active_name: str = "",
) -> Figure:
    """Draw `tape` from left to right, with optional scalar `values` and `grads` by node name.

    The edges into the node `active_name` are reversed, as in its step of the backward pass.
    """
    positions = _compute_positions(tape)
    operations = {name: operation for name, operation, _ in tape}
    fig, ax = plots.create_figure()
    fig.set_size_inches(min(1.5 * (len(tape) + 1), 10.5), 3.0 if values else 2.3)
    boxes = {}
    for name, (x, y) in positions.items():
        color = OPERATION_COLOR if name in operations else LEAF_COLOR
        boxes[name] = FancyBboxPatch(
            (x - BOX_WIDTH / 2, y - BOX_HEIGHT / 2),
            BOX_WIDTH,
            BOX_HEIGHT,
            "round,pad=0,rounding_size=0.06",
            facecolor=ACTIVE_COLOR if name == active_name else color,
            edgecolor=plots.GREY,
        )
        ax.add_patch(boxes[name])
        lines = [operations[name]] if name in operations else []
        lines.append(f"{name} = {values[name]:g}" if values else name)
        if grads is not None:
            lines.append(f"$\\bf{{d{name} = {grads.get(name, 0):g}}}$")
        ax.text(x, y, "\n".join(lines), ha="center", va="center", fontsize=10 if values else 9)
    for name, _, input_names in tape:
        for input_name in input_names:
            is_active = name == active_name
            skips_a_node = positions[name][0] - positions[input_name][0] > 1
            edge = FancyArrowPatch(
                positions[input_name],
                positions[name],
                patchA=boxes[input_name],
                patchB=boxes[name],
                connectionstyle=f"arc3,rad={0.5 if skips_a_node else 0}",
                arrowstyle="<|-" if is_active else "-|>",
                mutation_scale=13,
                color=plots.RED if is_active else plots.GREY,
                linewidth=2.2 if is_active else 1.2,
            )
            ax.add_patch(edge)
    ax.set(xlim=(-1.45, len(tape) - 0.55), ylim=(-0.75, 1.25))
    ax.axis("off")
    return fig


def _compute_positions(tape: Tape) -> dict[str, tuple[float, float]]:
    """Put the operations on one row, and each leaf beside the first operation that reads it."""
    positions = {name: (float(index), 0.0) for index, (name, _, _) in enumerate(tape)}
    for index, (_, _, input_names) in enumerate(tape):
        leaf_names = [name for name in dict.fromkeys(input_names) if name not in positions]
        if index == 0:
            positions[leaf_names.pop(0)] = (-1.0, 0.0)
        for offset, name in enumerate(leaf_names):
            positions[name] = (index + 0.8 * offset - 0.4 * (len(leaf_names) - 1), 0.9)
    return positions


def draw_backward_step(
    tape: Tape, values: Mapping[str, Any], updates: Sequence[Mapping[str, Any]], step: int
) -> Figure:
    """Draw the gradients after `step` VJPs. `updates[k]` holds those that step k changes."""
    grads = {name: grad for update in updates[: step + 1] for name, grad in update.items()}
    name, operation, _ = tape[-step] if step else ("", "", [])
    fig = draw_graph(tape, values, grads, name)
    title = BACKWARD_STEP.format(step=step, operation=operation, name=name)
    fig.axes[0].set_title(str(title if step else BACKWARD_START))
    return fig


def draw_jacobian(jacobian: Array, title: str) -> None:
    """Draw `jacobian` (outputs, inputs), with values from 0 (white) to 1, as an image."""
    fig, ax = plots.create_figure(height=3.0)
    fig.set_size_inches(4.4, 3.2)
    image = ax.imshow(jacobian, cmap="Blues", norm=PowerNorm(0.5, 0, 1))
    ax.set(title=title, xlabel=str(INPUT_INDEX), ylabel=str(OUTPUT_INDEX))
    ax.spines[:].set_visible(True)
    fig.colorbar(image, label=str(DERIVATIVE))


def draw_broadcasting(b: Array, g: Array) -> None:
    """Draw the bias `b` (k,) copied to n rows, beside the gradient `g` (n, k) summed over them."""
    _, (left_ax, right_ax) = plots.create_figure(2, height=2.7)
    _draw_vector_and_matrix(left_ax, b, np.broadcast_to(b, g.shape), "b", str(COPIES))
    _draw_vector_and_matrix(right_ax, g.sum(axis=0), g, "db", "g")
    for column in range(len(b)):
        plots.draw_arrow(left_ax, np.array([column, -1.5]), np.array([0, 1.0]), plots.GREY)
        plots.draw_arrow(right_ax, np.array([column, -0.5]), np.array([0, -1.0]))
    left_ax.set_title(str(BROADCAST_FORWARD))
    right_ax.set_title(str(BROADCAST_BACKWARD))


def _draw_vector_and_matrix(
    ax: Axes, vector: Array, matrix: Array, vector_name: str, matrix_name: str
) -> None:
    row_count, column_count = matrix.shape
    for y, row in [(-2, vector), *enumerate(matrix)]:
        color = ACTIVE_COLOR if y < 0 else OPERATION_COLOR
        for x, value in enumerate(row):
            corner = (x - 0.45, y - 0.45)
            ax.add_patch(FancyBboxPatch(corner, 0.9, 0.9, "square,pad=0", color=color))
            ax.text(x, y, f"{value:g}", ha="center", va="center")
    label_x = column_count - 0.35
    ax.text(label_x, -2, f"{vector_name} {vector.shape}", va="center")
    ax.text(label_x, (row_count - 1) / 2, f"{matrix_name} {matrix.shape}", va="center")
    ax.set(xlim=(-0.5, column_count + 1.2), ylim=(row_count - 0.4, -2.7))
    ax.axis("off")


def draw_batch_losses(losses: Sequence[float]) -> None:
    """Draw the training loss of each step."""
    _, ax = plots.create_figure(height=3.0)
    ax.plot(losses, **styles.TRAINING, linewidth=1.3)
    ax.set(xlabel=str(STEP), ylabel=str(BATCH_LOSS), ylim=(0, None))


def draw_learning_curves(
    training_losses: Sequence[float], validation_losses: Sequence[float]
) -> None:
    """Draw both losses by epoch, starting from epoch 0, before any training."""
    _, ax = plots.create_figure(height=3.0)
    ax.plot(training_losses, **styles.TRAINING, label=str(TRAINING))
    ax.plot(validation_losses, **styles.VALIDATION, label=str(VALIDATION))
    ax.set(xlabel=str(EPOCH), ylabel=str(CROSS_ENTROPY), ylim=(0, None))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5]))
    ax.legend()
