"""Decision trees: one engine, of which ID3, C4.5 and CART are settings."""
