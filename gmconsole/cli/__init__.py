"""The shell commands. Each imports only what it needs, so that those with no screen are quick."""
