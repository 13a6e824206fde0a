"""What `splitwood export --course --live` adds to the course: Python for the browser, with our code."""
