"""Chapter 10: learning curves, early stopping, and evaluation on the test set."""
