"""Chapter 8: layers, activations, XOR, the forward pass and initialisation."""
