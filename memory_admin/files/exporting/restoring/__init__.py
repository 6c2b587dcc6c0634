"""Puts an archive's records into a space as they were: nothing is folded, superseded or queued anew."""
