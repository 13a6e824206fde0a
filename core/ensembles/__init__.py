"""Ensembles: generating members, choosing among them and combining them."""
