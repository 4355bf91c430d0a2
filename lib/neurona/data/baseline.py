"""scikit-learn's logistic regression, with one spelling of its penalty on every version."""

from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression


def create_logistic_regression(alpha: float, **options: Any) -> LogisticRegression:
    """Return an unfitted model whose L2 penalty has strength `alpha`; 0 disables the penalty."""
    # scikit-learn 1.10 replaced C with alpha = 1 / C, and Colab has an earlier version.
    if "alpha" in LogisticRegression().get_params():
        return LogisticRegression(alpha=alpha, **options)
    return LogisticRegression(C=1 / alpha if alpha else np.inf, **options)
