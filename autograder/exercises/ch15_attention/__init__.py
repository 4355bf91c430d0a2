"""Chapter 15: tokens, the bigram baseline, attention, a transformer block and sampling."""
