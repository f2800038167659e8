"""The one way through: command, rule, journal, and then each seat's view."""
