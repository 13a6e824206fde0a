"""The lessons, as plain Python that returns frames."""
