"""The live site: `pages` records it, and `host` plays it in a browser's Python."""
