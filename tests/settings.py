import atexit
import os
import shutil
import tempfile
import uuid

# The real settings read the data folder as they are imported, so it has to be swapped first.
os.environ["MEMORY_ADMIN_HOME"] = tempfile.mkdtemp(prefix="memory-admin-tests-")
atexit.register(shutil.rmtree, os.environ["MEMORY_ADMIN_HOME"], ignore_errors=True)

from memory_admin.settings import *  # noqa: E402, F403
from memory_admin.settings import DATABASES  # noqa: E402

# Runs that share an outside Postgres each get a database of their own.
DATABASES["default"] |= {"CONN_MAX_AGE": 0, "TEST": {"NAME": f"test_{uuid.uuid4().hex}"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
