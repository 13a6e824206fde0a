"""The four views of /grow."""
