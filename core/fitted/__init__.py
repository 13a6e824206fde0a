"""Models that were fitted elsewhere, as records to step through."""
