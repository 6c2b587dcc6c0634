import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from facts.embedding import local

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "memory_admin.settings")
application = get_wsgi_application()

# granian imports this module after it forks and before it answers, so no request waits for these.
get_resolver().check()
local.load(local.DEFAULT_MODEL)
