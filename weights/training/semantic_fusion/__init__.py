"""semantic-fusion: a small head on frozen DINOv2 and pixel-fusion."""
