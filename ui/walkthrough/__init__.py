"""Walkthroughs: their file, the one in hand, and playing them."""
