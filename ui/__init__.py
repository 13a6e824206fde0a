"""What the pages share: settings and links, the stepper, the tree view, charts and formulas."""
