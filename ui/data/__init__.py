"""The page that loads the visitor's own table."""
