"""Chapter 6: the sigmoid, the neuron, and the interpretation of weights and logits."""
