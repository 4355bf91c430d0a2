"""Chapter 0: two ungraded exercises that demonstrate `check` and `hint`."""
