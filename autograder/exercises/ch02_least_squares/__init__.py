"""Chapter 2: matrix products, least squares, standardization and eigenvalues."""
