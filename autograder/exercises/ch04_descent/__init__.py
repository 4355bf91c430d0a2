"""Chapter 4: gradient descent, learning rates, momentum and a stopping criterion."""
