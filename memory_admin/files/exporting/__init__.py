"""A space as a file, and an archive back into a space."""
