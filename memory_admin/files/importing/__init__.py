"""Files in. `sources` reads records, `matching` turns them into rows, and `loading` writes those.

Only `loading`, `staging`, `forms` and `views` use Django: the command line runs the rest without it.
"""
