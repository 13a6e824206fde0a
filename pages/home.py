"""What this is, and where to start."""

from ui.lesson import open_page

open_page("home")
