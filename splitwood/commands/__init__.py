"""The subcommands of `splitwood`, one module each, and what they share."""
