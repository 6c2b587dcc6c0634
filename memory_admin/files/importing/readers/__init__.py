"""One module a format. Each yields records as the file names them, and leaves their meaning to `matching`."""
