"""Chapter 9: the chain rule, the backward pass and gradient checking."""
