#!/usr/bin/env python
import sys

from memory_admin.server.commands import run_django

if __name__ == "__main__":
    run_django(sys.argv)
