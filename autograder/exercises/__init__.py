"""The declarations of the bundled chapters: one package per chapter, one module per exercise."""
