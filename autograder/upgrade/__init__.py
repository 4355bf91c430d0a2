"""Bring the bundled chapters into an existing course: plan, merge, then apply."""
