"""Other programs' files, read into a Haul and written from a campaign."""
