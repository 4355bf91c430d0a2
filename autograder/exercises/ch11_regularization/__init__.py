"""Chapter 11: the L2 penalty, dropout, more data, and a paired comparison."""
