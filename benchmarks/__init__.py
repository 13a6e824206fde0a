"""Measurements, each a ratio beside a peer in one run. Start one with `python -m benchmarks.NAME`."""
