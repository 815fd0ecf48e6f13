"""The fields that data rules add, as people read and set them."""
