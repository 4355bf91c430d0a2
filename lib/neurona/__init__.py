"""The mathematics, data and checks that the Neurona notebooks use."""
