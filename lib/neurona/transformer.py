"""The layers of a one-block transformer, and the character model built from them (chapter 15).

Calling a layer runs its forward pass and caches what `backward` needs. `backward` takes the
loss's gradient at the output, stores the parameters' gradients, and returns the gradient at the
input. The four `Operations` are arguments: the student's own, or those of `neurona.attention`.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from neurona.arrays import Array, Map


def softmax(Z: Array, axis: int) -> Array:
    """Logits -> probabilities of the same shape, which add up to 1 along `axis`."""
    exponentials = np.exp(Z - np.max(Z, axis=axis, keepdims=True))
    return exponentials / exponentials.sum(axis=axis, keepdims=True)


class Operations(NamedTuple):
    """The functions that the model calls. `neurona.attention` documents their shapes."""

    embed: Callable[[Array, Array, Array], Array]
    compute_weights: Callable[[Array, Array], Array]
    backpropagate_weights: Callable[[Array, Array, Array, Array], tuple[Array, Array]]
    apply_block: Callable[[Array, Map, Map, Map, Map], Array]


class Parameter:
    """A trainable array, and the gradient from the latest backward pass."""

    def __init__(self, value: Array) -> None:
        self.value, self.gradient = value, np.zeros_like(value)


class Linear:
    """A fully connected layer, applied at each position: (..., inputs) -> (..., units)."""

    def __init__(self, input_count: int, unit_count: int, rng: np.random.RandomState) -> None:
        self.W = Parameter(rng.normal(size=(input_count, unit_count)) / np.sqrt(input_count))
        self.b = Parameter(np.zeros(unit_count))
        self.parameters = [self.W, self.b]

    def __call__(self, H: Array) -> Array:
        self.rows = H.reshape(-1, H.shape[-1])
        return (self.rows @ self.W.value + self.b.value).reshape(*H.shape[:-1], -1)

    def backward(self, d_output: Array) -> Array:
        delta = d_output.reshape(len(self.rows), -1)
        self.W.gradient, self.b.gradient = self.rows.T @ delta, delta.sum(axis=0)
        return (delta @ self.W.value.T).reshape(*d_output.shape[:-1], -1)


class LayerNorm:
    """Standardise each position's vector, then scale and shift it. H: (batch, T, width)."""

    def __init__(self, width: int) -> None:
        self.scale, self.shift = Parameter(np.ones(width)), Parameter(np.zeros(width))
        self.parameters = [self.scale, self.shift]

    def __call__(self, H: Array) -> Array:
        centered = H - H.mean(axis=-1, keepdims=True)
        self.deviation = np.sqrt(np.mean(centered**2, axis=-1, keepdims=True) + 1e-5)
        self.standardized = centered / self.deviation
        return self.standardized * self.scale.value + self.shift.value

    def backward(self, d_output: Array) -> Array:
        self.scale.gradient = np.sum(d_output * self.standardized, axis=(0, 1))
        self.shift.gradient = d_output.sum(axis=(0, 1))
        delta = d_output * self.scale.value
        through_mean = delta.mean(axis=-1, keepdims=True)
        through_deviation = np.mean(delta * self.standardized, axis=-1, keepdims=True)
        return (delta - through_mean - self.standardized * through_deviation) / self.deviation


class FeedForward:
    """An MLP with 4 * width hidden ReLU units. (batch, T, width) -> the same shape."""

    def __init__(self, width: int, rng: np.random.RandomState) -> None:
        self.hidden, self.output = Linear(width, 4 * width, rng), Linear(4 * width, width, rng)
        self.parameters = self.hidden.parameters + self.output.parameters

    def __call__(self, H: Array) -> Array:
        Z = self.hidden(H)
        self.is_active = Z > 0
        return self.output(Z * self.is_active)

    def backward(self, d_output: Array) -> Array:
        return self.hidden.backward(self.output.backward(d_output) * self.is_active)


class SelfAttention:
    """One attention head. (batch, T, width) -> the same shape; `weights` is (batch, T, T)."""

    def __init__(self, width: int, operations: Operations, rng: np.random.RandomState) -> None:
        self.operations = operations
        self.query, self.key, self.value = (Linear(width, width, rng) for _ in range(3))
        self.parameters = self.query.parameters + self.key.parameters + self.value.parameters

    def __call__(self, H: Array) -> Array:
        self.Q, self.K, self.V = self.query(H), self.key(H), self.value(H)
        self.weights = np.asarray(self.operations.compute_weights(self.Q, self.K), H.dtype)
        return self.weights @ self.V

    def backward(self, d_output: Array) -> Array:
        dA, dV = d_output @ self.V.mT, self.weights.mT @ d_output
        gradients = self.operations.backpropagate_weights(dA, self.weights, self.Q, self.K)
        dQ, dK = np.asarray(gradients, d_output.dtype)
        return self.query.backward(dQ) + self.key.backward(dK) + self.value.backward(dV)


class Transformer:
    """Embeddings, one block and an output layer. float32 is faster; check gradients in float64."""

    def __init__(
        self,
        vocabulary_size: int,
        context_length: int,
        width: int,
        operations: Operations,
        rng: np.random.RandomState,
        dtype: DTypeLike = np.float32,
    ) -> None:
        self.context_length, self.operations, self.dtype = context_length, operations, dtype
        self.E = Parameter(0.1 * rng.normal(size=(vocabulary_size, width)))
        self.P = Parameter(0.1 * rng.normal(size=(context_length, width)))
        self.norm1, self.attention = LayerNorm(width), SelfAttention(width, operations, rng)
        self.norm2, self.mlp = LayerNorm(width), FeedForward(width, rng)
        self.output = Linear(width, vocabulary_size, rng)
        self.parameters = [self.E, self.P]
        for layer in (self.norm1, self.attention, self.norm2, self.mlp, self.output):
            self.parameters += layer.parameters
        for parameter in self.parameters:
            parameter.value = parameter.value.astype(dtype)

    def forward(self, X: Array) -> Array:
        """Tokens (batch, T) -> logits (batch, T, vocabulary_size) for each next token."""
        X = np.asarray(X, int)
        if X.shape[1] > self.context_length:
            raise ValueError(
                f"X has {X.shape[1]} positions, but context_length is {self.context_length}"
            )
        H = np.asarray(self.operations.embed(X, self.E.value, self.P.value), self.dtype)
        H = self.operations.apply_block(H, self.norm1, self.attention, self.norm2, self.mlp)
        return self.output(H)

    def compute_losses(self, X: Array, Y: Array) -> Array:
        """Tokens X and targets Y, both (batch, T) -> the cross-entropy of each, (batch, T)."""
        logits = self.forward(X)
        logits = logits - logits.max(axis=-1, keepdims=True)
        target_logits = np.take_along_axis(logits, Y[:, :, None], axis=-1)[:, :, 0]
        return np.log(np.exp(logits).sum(axis=-1)) - target_logits

    def backpropagate(self, X: Array, Y: Array) -> None:
        """Run both passes, and store the mean cross-entropy's gradient in each parameter."""
        X, Y = np.asarray(X, int), np.asarray(Y, int)
        one_hot = np.eye(len(self.E.value), dtype=self.dtype)
        dH = self.output.backward((softmax(self.forward(X), axis=-1) - one_hot[Y]) / Y.size)
        # A residual connection is a shared node, so the gradients of its two branches add.
        dH = dH + self.norm2.backward(self.mlp.backward(dH))
        dH = dH + self.norm1.backward(self.attention.backward(dH))
        self.E.gradient = one_hot[X.ravel()].T @ dH.reshape(X.size, -1)
        self.P.gradient = np.zeros_like(self.P.value)
        self.P.gradient[: X.shape[1]] = dH.sum(axis=0)

    def predict_logits(self, tokens: list[int]) -> Array:
        """Return the next token's logits (vocabulary_size,), from the last `context_length`."""
        if len(tokens) == 0:
            raise ValueError("tokens is empty: the prompt needs at least one token")
        return self.forward(np.array([tokens[-self.context_length :]]))[0, -1].astype(float)


class Adam:
    """The optimizer of chapter 12, which updates `parameters` in place from their gradients."""

    def __init__(self, parameters: list[Parameter]) -> None:
        self.parameters, self.step_count = parameters, 0
        self.moments = [(np.zeros_like(p.value), np.zeros_like(p.value)) for p in parameters]

    def update_parameters(self, learning_rate: float) -> None:
        self.step_count += 1
        for parameter, (m, v) in zip(self.parameters, self.moments, strict=True):
            m += 0.1 * (parameter.gradient - m)
            v += 0.001 * (parameter.gradient**2 - v)
            m_hat, v_hat = m / (1 - 0.9**self.step_count), v / (1 - 0.999**self.step_count)
            parameter.value -= learning_rate * m_hat / (np.sqrt(v_hat) + 1e-8)
