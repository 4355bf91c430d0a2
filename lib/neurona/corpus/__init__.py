"""A frozen excerpt of the course's own prose, for the language model of chapter 15."""
