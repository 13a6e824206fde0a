"""Settings, results and panels that several lessons share."""
