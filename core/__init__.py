"""The learning package: data, trees, ensembles and their worked arithmetic. It knows no web page."""
