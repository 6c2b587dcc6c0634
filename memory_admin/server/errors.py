class ServerError(Exception):
    """Something that the operator can put right, shown without a traceback."""
