"""The Year Zero Engine."""
