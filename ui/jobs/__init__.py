"""Long jobs run in other processes, so that they do not hold Python's lock against other visitors."""
