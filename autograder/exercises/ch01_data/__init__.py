"""Chapter 1: cleaning a table, then vectors, axes and broadcasting."""
