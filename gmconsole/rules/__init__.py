"""The rules, as plain functions of a context. Nothing here does I/O or knows of a screen."""
