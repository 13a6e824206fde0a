"""Tables to learn from: the catalog, the file reader, generators and splits."""
