"""The course as a static, searchable book: `python -m book` writes it to `site/`."""
