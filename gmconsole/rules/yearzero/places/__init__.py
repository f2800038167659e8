"""Zones, and where each character is among them."""
