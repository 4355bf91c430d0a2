"""Chapter 13: the tape, vector-Jacobian products, the backward pass and broadcasting."""
