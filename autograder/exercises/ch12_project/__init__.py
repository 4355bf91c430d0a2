"""Chapter 12: softmax, mini-batches, Adam, and Hessian-vector products."""
