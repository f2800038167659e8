"""A game master's console for the terminal."""
