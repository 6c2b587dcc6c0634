import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "memory_admin.settings")
