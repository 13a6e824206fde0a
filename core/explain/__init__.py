"""Worked arithmetic as data: the formula, the numbers put in, the result."""
