"""Reads files of facts as a stream of rows. The readers are free of Django, for the command line."""
