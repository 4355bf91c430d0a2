"""The `neurona` command."""
