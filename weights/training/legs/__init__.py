"""A compact LEGS (Wang et al., 2015)."""
