"""Chapter 3: derivatives, the gradient of the squared error, and one descent step."""
