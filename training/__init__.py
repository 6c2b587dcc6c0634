import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "memory_admin.settings")
django.setup()
