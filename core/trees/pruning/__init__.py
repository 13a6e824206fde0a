"""Cutting a grown tree back. Each method returns a `Pruning`: its steps, to be replayed."""
