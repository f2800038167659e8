"""A campaign on disk: a journal, a TinyDB checkpoint and a lock. See docs/saves.md."""
