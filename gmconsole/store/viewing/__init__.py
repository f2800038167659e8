"""What each seat is shown. Nothing reaches a screen but through here."""
