"""Stylesheets, which lay the screens out, and themes, which colour them."""
