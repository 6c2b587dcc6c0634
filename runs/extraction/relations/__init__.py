"""Finds what a sentence names, and how those things are related, with a network that `training/relations` trains."""
