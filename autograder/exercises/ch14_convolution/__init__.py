"""Chapter 14: convolution, padding, stride, pooling and their backward passes."""
