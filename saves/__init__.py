"""Example campaigns, each a script of commands."""
