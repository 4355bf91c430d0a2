"""Chapter 5: Jacobians, Hessians, eigenvalues and convergence, and Newton's step."""
