"""The Textual app. It knows views and commands, and nothing of the rules."""
