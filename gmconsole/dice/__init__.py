"""Dice pools, step dice and plain dice: notation, faces and exact odds."""
