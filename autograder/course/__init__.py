"""A course directory: its layout, its notebooks and its stored format."""
