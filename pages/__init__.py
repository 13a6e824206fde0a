"""One thin script a lesson, named as its URL."""
