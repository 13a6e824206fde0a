"""The three views of /prune."""
