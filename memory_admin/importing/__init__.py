"""Reads files of facts as a stream of rows. Free of Django, so that the command line can use it too."""
