"""Time full-batch descent against scikit-learn's MLPClassifier and, if installed, PyTorch.

All start from the same weights and take the same steps on one thread, and must end at the
same weights. Each has a process of its own, as it has for its users.

python -m benchmarks.training
"""

import multiprocessing
import time
import warnings
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from itertools import product

import numpy as np
from sklearn.datasets import load_digits
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from neurona.arrays import Array
from neurona.backprop import compute_gradients, iterate_descent
from neurona.data.cleaning import load_clean_sales
from neurona.data.features import prepare_splits
from neurona.mlp import Params, initialize_network
from neurona.multiclass import compute_multiclass_gradients

LEARNING_RATE = 0.5
REPEATS = 5
ROW_STEPS = 450_000  # rows times steps, so that each timing is about as long

# A trainer does its untimed set-up, and returns the function to time, which returns the first W.
Training = Callable[[], Array]
Trainer = Callable[[Params, Array, Array, int], Training]


def prepare_neurona(params: Params, X: Array, y: Array, steps: int) -> Training:
    gradient_function = compute_gradients if y.max() == 1 else compute_multiclass_gradients

    def train() -> Array:
        (last,) = deque(
            iterate_descent(
                params, X, y, LEARNING_RATE, steps, gradient_function=gradient_function
            ),
            maxlen=1,
        )
        return last[0][0]

    return train


def prepare_scikit_learn(params: Params, X: Array, y: Array, steps: int) -> Training:
    model = MLPClassifier(
        hidden_layer_sizes=[len(b) for _, b in params[:-1]],
        activation="tanh",
        solver="sgd",
        alpha=0,
        batch_size=len(X),
        learning_rate_init=LEARNING_RATE,
        momentum=0,
        shuffle=False,
        max_iter=1,
        n_iter_no_change=steps + 1,
        warm_start=True,
    ).fit(X, y)  # only a fitted model accepts starting weights
    model.coefs_ = [W for W, _ in params]
    model.intercepts_ = [b for _, b in params]
    model.set_params(max_iter=steps)
    return lambda: model.fit(X, y).coefs_[0]


def prepare_pytorch(params: Params, X: Array, y: Array, steps: int) -> Training:
    import torch

    torch.set_num_threads(1)
    inputs = torch.from_numpy(X)
    targets = torch.from_numpy(y.astype(X.dtype)[:, None] if y.max() == 1 else y)
    layers = []
    for W, b in params:
        linear = torch.nn.Linear(*W.shape, dtype=inputs.dtype)
        linear.load_state_dict({"weight": torch.from_numpy(W.T), "bias": torch.from_numpy(b)})
        layers += [linear, torch.nn.Tanh()]
    model = torch.nn.Sequential(*layers[:-1])
    optimizer = torch.optim.SGD(model.parameters(), lr=LEARNING_RATE)
    loss = torch.nn.BCEWithLogitsLoss() if y.max() == 1 else torch.nn.CrossEntropyLoss()

    def train() -> Array:
        for _ in range(steps):
            optimizer.zero_grad()
            loss(model(inputs), targets).backward()
            optimizer.step()
        return model[0].weight.detach().numpy().T

    return train


def time_training(trainer: Trainer, X: Array, y: Array, units: int) -> tuple[float, Array]:
    """In the trainer's own process: CPU seconds for a step, and the first layer's weights."""
    warnings.simplefilter("ignore", ConvergenceWarning)
    outputs, steps = 1 if y.max() == 1 else y.max() + 1, ROW_STEPS // len(X)
    train = trainer(initialize_network([X.shape[1], units, outputs], dtype=X.dtype), X, y, steps)
    with threadpool_limits(1):
        start_time = time.process_time()
        W = train()
        return (time.process_time() - start_time) / steps, W


def measure_step_seconds(
    processes: dict[Trainer, ProcessPoolExecutor], X: Array, y: Array, units: int
) -> list[float]:
    """Each trainer's best time. Runs are interleaved, so background load affects all equally."""
    rounds = [
        [
            pool.submit(time_training, trainer, X, y, units).result()
            for trainer, pool in processes.items()
        ]
        for _ in range(REPEATS)
    ]
    for _, W in rounds[0]:
        np.testing.assert_allclose(W, rounds[0][0][1], atol=1e-4, strict=True)
    return [min(seconds for seconds, _ in runs) for runs in zip(*rounds, strict=True)]


def main() -> None:
    trainers: dict[str, Trainer] = {
        "neurona": prepare_neurona,
        "scikit-learn": prepare_scikit_learn,
    }
    if find_spec("torch"):
        trainers["PyTorch"] = prepare_pytorch
    print("CPU microseconds per step on one thread (and as a multiple of neurona's)")
    print(f"{'table':>20}{'units':>7}{'dtype':>9}" + "".join(f"{name:>17}" for name in trainers))
    sales, digits = prepare_splits(load_clean_sales(rows=3200)), load_digits()
    tables = {
        "sales": (sales.X_train[:2250], sales.y_train[:2250].astype(int), (8, 32)),
        "digits": (digits.data / 16, digits.target, (32, 64)),
    }
    spawn = multiprocessing.get_context("spawn")
    processes = {trainer: ProcessPoolExecutor(1, spawn) for trainer in trainers.values()}
    for row_factor, (name, (X, y, widths)) in product((1, 10), tables.items()):
        X, y = np.tile(X, (row_factor, 1)), np.tile(y, row_factor)
        for units, dtype in product(widths, ("float32", "float64")):
            times = measure_step_seconds(processes, X.astype(dtype), y, units)
            cells = [f"{t * 1e6:.0f} ({t / times[0]:.2f}x)" for t in times]
            label = f"{name} {len(X)}x{X.shape[1]}"
            print(f"{label:>20}{units:>7}{dtype:>9}" + "".join(f"{c:>17}" for c in cells))


if __name__ == "__main__":
    main()
