"""The protocols that other software already speaks."""
