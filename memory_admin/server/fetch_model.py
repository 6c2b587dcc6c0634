"""Run as a process of its own, so that the supervisor does not keep the memory that conversion takes."""

import sys

from facts.embedding import local

if __name__ == "__main__":
    try:
        local.fetch(local.DEFAULT_MODEL)
    except local.ModelUnavailable as error:
        sys.exit(str(error))
