"""From a tree to a set of rules, after Quinlan (1993, chapter 5) and the published descriptions of C5.0."""
