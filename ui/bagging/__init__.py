"""The views of /bagging."""
