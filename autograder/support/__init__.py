"""Utilities that every layer uses."""
