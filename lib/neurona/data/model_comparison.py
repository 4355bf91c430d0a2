"""Compare a network with a linear baseline on the same folds, with a paired bootstrap interval."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from threadpoolctl import threadpool_limits

from neurona.arrays import Array, Map
from neurona.data.baseline import create_logistic_regression
from neurona.data.cross_validation import FOLD_COUNT, create_folds
from neurona.i18n import Text
from neurona.metrics import compute_bootstrap_interval

# A model takes X (n, d) to probabilities (n, classes). Given X, y, X_val and y_val, a factory
# returns one trained model for each hyperparameter setting.
ModelFactory = Callable[[Array, Array, Array, Array], Iterable[Map]]

PENALTIES = np.logspace(3, -3, 13)  # strengths of the L2 penalty, from the strongest
_MIN_RELIABLE_GROUPS = 30
_LEAKAGE_LOSS_RATIO = 0.02  # relative to the class prior's loss

_PROGRESS = Text(en="Folds done:", es="Pliegues listos:")
_MODEL_NAMES = {
    "shares": Text(en="Class shares alone", es="Solo las proporciones"),
    "linear": Text(en="Linear baseline", es="Línea base (lineal)"),
    "network": Text(en="Network", es="Red"),
}
_LOSS = Text(en="Loss", es="Pérdida")
_ACCURACY = Text(en="Accuracy", es="Aciertos")
_LOSS_DIFFERENCE = Text(
    en="Baseline's loss minus network's: {difference:+.4f}, 95% interval from {low:+.4f} to "
    "{high:+.4f}.",
    es="Pérdida de la línea base menos la de la red: {difference:+.4f}, intervalo del 95% de "
    "{low:+.4f} a {high:+.4f}.",
)
_VERDICTS = {
    "network": Text(
        en="Verdict: the network wins. The whole interval is above zero.",
        es="Veredicto: gana la red. Todo el intervalo está por encima de cero.",
    ),
    "linear": Text(
        en="Verdict: the linear baseline wins. The whole interval is below zero.",
        es="Veredicto: gana la línea base. Todo el intervalo está por debajo de cero.",
    ),
    "tie": Text(
        en="Verdict: no clear winner. The interval includes zero, so keep the simpler model.",
        es="Veredicto: no hay un ganador claro. El intervalo incluye el cero, así que quédate con "
        "el modelo más simple.",
    ),
}
_NO_SIGNAL_WARNING = Text(
    en="Careful: neither model clearly beats the class shares. These columns may say nothing "
    "about the target.",
    es="Ojo: ningún modelo supera con claridad a las proporciones. Puede que estas columnas no "
    "digan nada del objetivo.",
)
_FEW_GROUPS_WARNING = Text(
    en="Careful: the interval rests on only {count} groups of rows, so it is a rough one.",
    es="Ojo: el intervalo se apoya en solo {count} grupos de filas, así que es poco preciso.",
)
_LEAKAGE_WARNING = Text(
    en="Careful: that is almost perfect. Check that no column gives the target away.",
    es="Ojo: eso es casi perfecto. Revisa que ninguna columna delate el objetivo.",
)


@dataclass(frozen=True, eq=False, repr=False)
class ComparisonResult:
    """Out-of-fold probabilities (n, classes) of "shares", "linear" and "network", and a verdict."""

    y: Array
    probabilities: dict[str, Array]
    groups: Array
    seed: int

    def compute_row_losses(self, model: str) -> Array:
        """Return each row's cross-entropy, (n,)."""
        return _compute_cross_entropy(self.probabilities[model], self.y)

    def compute_correct_mask(self, model: str) -> Array:
        """Return whether each row's most probable class is the true one, (n,)."""
        return self.probabilities[model].argmax(axis=1) == self.y

    def compute_loss_difference(
        self, worse: str = "linear", better: str = "network"
    ) -> tuple[float, float, float]:
        """Return the mean loss of `worse` minus that of `better`, and its 95% interval."""
        differences = self.compute_row_losses(worse) - self.compute_row_losses(better)
        # Rows of one group are not independent, so whole groups are resampled.
        _, group_indexes = np.unique(self.groups, return_inverse=True)
        totals, sizes = np.bincount(group_indexes, differences), np.bincount(group_indexes)
        low, high = compute_bootstrap_interval(
            lambda sample: totals[sample].sum() / sizes[sample].sum(), len(sizes), seed=self.seed
        )
        return float(differences.mean()), low, high

    @property
    def better_model(self) -> Literal["network", "linear", "tie"]:
        _, low, high = self.compute_loss_difference()
        return "network" if low > 0 else "linear" if high < 0 else "tie"

    def __repr__(self) -> str:
        lines = [f"{'':<24}{_LOSS!s:>9}{_ACCURACY!s:>10}"]
        for model, name in _MODEL_NAMES.items():
            loss, accuracy = (
                self.compute_row_losses(model).mean(),
                self.compute_correct_mask(model).mean(),
            )
            lines.append(f"{name!s:<24}{loss:>9.4f}{accuracy:>10.1%}")
        difference, low, high = self.compute_loss_difference()
        notes = [
            _LOSS_DIFFERENCE.format(difference=difference, low=low, high=high),
            _VERDICTS[self.better_model],
        ]
        best_name = min(
            ("linear", "network"), key=lambda model: self.compute_row_losses(model).mean()
        )
        if self.compute_loss_difference("shares", best_name)[1] <= 0:
            notes.append(_NO_SIGNAL_WARNING)
        elif (
            self.compute_row_losses(best_name).mean()
            < _LEAKAGE_LOSS_RATIO * self.compute_row_losses("shares").mean()
        ):
            notes.append(_LEAKAGE_WARNING)
        if (count := len(np.unique(self.groups))) < _MIN_RELIABLE_GROUPS:
            notes.append(_FEW_GROUPS_WARNING.format(count=count))
        return "\n".join([*lines, *map(str, notes)])


def compare_models(
    encode_rows: Map,
    y: Array,
    fit_networks: ModelFactory,
    groups: Array | None = None,
    seed: int = 0,
) -> ComparisonResult:
    """Predict each row of y (n,), classes 0, 1, ..., with models that were not trained on it.

    `encode_rows` takes the indexes of the training rows, and returns the inputs of all rows (n, d).
    On each fold, the model with the lowest validation loss is selected from each factory.
    """
    factories = {"shares": fit_class_prior, "linear": fit_linear_models, "network": fit_networks}
    probabilities = {name: np.zeros((len(y), y.max() + 1)) for name in factories}
    splits = create_folds(y, groups, seed)
    print(_PROGRESS, end="", flush=True)
    for fold_number, (train, validation, test) in enumerate(splits, start=1):
        X = encode_rows(train)
        X_val, y_val = X[validation], y[validation]
        for name, fit_models in factories.items():
            models = list(fit_models(X[train], y[train], X_val, y_val))
            losses = [_compute_cross_entropy(model(X_val), y_val).mean() for model in models]
            best_model = models[np.nan_to_num(losses, nan=np.inf).argmin()]
            probabilities[name][test] = best_model(X[test])
        print(
            f" {fold_number}/{FOLD_COUNT}",
            end="\n" if fold_number == FOLD_COUNT else "",
            flush=True,
        )
    return ComparisonResult(y, probabilities, np.arange(len(y)) if groups is None else groups, seed)


def fit_linear_models(X: Array, y: Array, X_val: Array, y_val: Array) -> list[Map]:
    """Fit one logistic regression for each of PENALTIES."""
    # numpy and scipy have separate thread pools, whose contention takes most of a fit's time.
    with threadpool_limits(1):
        models = (create_logistic_regression(alpha, max_iter=5000) for alpha in PENALTIES)
        return [model.fit(X, y).predict_proba for model in models]


def fit_class_prior(X: Array, y: Array, X_val: Array, y_val: Array) -> Iterator[Map]:
    """Yield the model that ignores X and predicts the class frequencies of y."""
    priors = np.bincount(y) / len(y)
    yield lambda rows: np.tile(priors, (len(rows), 1))


def _compute_cross_entropy(P: Array, y: Array) -> Array:
    # Clipping keeps the loss finite when the true class has probability 0.
    return -np.log(np.maximum(P[np.arange(len(y)), y], 1e-15))
