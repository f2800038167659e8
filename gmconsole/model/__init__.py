"""The campaign, its history and each seat's view of them, as frozen, typed data."""
