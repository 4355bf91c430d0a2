"""The process that runs student code.

It loads this directory as the top-level package `worker`, so it never imports `autograder`.
Imports between its modules are relative, and `neurona` is the chapter's bundle.
"""
