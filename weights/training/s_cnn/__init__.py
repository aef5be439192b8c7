"""A compact SuperCNN (He et al., 2015)."""
