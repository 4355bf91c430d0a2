"""Chapter 7: training a neuron on the log-loss, and evaluating it without leakage."""
