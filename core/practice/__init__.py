"""Practice problems, their marking and the usual slips."""
