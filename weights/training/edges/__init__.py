"""Trains the two networks that find the alpha of a cut-out."""
