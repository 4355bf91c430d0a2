"""Generating, loading, cleaning, encoding and splitting tables; comparing models on them."""
