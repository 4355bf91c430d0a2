"""Correct solutions to chapter 2, implemented differently from the references."""

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler


def add_intercept(X):
    return np.insert(X.reshape(len(X), -1), 0, 1, axis=1)


def residuals(X, y, w):
    return [sum(row * w) - actual for row, actual in zip(X, y, strict=True)]


def mean_squared_error(y, predictions):
    return np.linalg.norm(y - predictions) ** 2 / len(y)


def compute_order_totals(orders, prices):
    return [[np.dot(order, supplier) for supplier in prices] for order in orders]


def normal_equations(X, y):
    return np.linalg.inv(X.T.dot(X)).dot(X.T).dot(y)


def standardize(X):
    centered = X - sum(X) / len(X)
    std = np.sqrt(sum(centered**2) / len(X))
    return centered / std


def fit_and_forecast(columns, y, new_columns):
    scaler = StandardScaler().fit(columns)
    model = LinearRegression().fit(scaler.transform(columns), y)
    return [[model.intercept_, *model.coef_], model.predict(scaler.transform(new_columns))]


def compute_scale_factor(S, v):
    transformed = S.dot(v / np.sqrt(v.dot(v)))
    return sum(transformed**2) ** 0.5


def find_top_eigenvector(S):
    eigenvalues, eigenvectors = np.linalg.eig(S)
    v = -eigenvectors.T[eigenvalues.real.argmax()].real
    return eigenvalues.real.max(), v * v
