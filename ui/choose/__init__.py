"""The views of /choose."""
