"""Correct solutions to chapter 0, implemented differently from the references."""


def compute_mean(a, b):
    return a + 0.5 * (b - a)


def compute_amount_due(units, price, discount):
    return sum(price - price * discount for _ in range(units))
