"""The views of /combine."""
