"""What only the app adds to /practice."""
