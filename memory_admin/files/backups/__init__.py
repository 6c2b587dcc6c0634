"""A backup is a zip of every table's rows, so it needs no pg_dump to match the server's version."""
