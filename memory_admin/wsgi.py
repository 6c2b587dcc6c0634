import gc
import os
import sys

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from django.utils.module_loading import import_string
from granian.utils.proxies import wrap_wsgi_with_proxy_headers

from facts.embedding import local
from memory_admin.server.chunked import with_length
from memory_admin.server.heap import keep_trimmed
from memory_admin.server.monitoring import logs

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "memory_admin.settings")
application = with_length(get_wsgi_application())
if settings.TRUSTED_PROXIES:
    application = wrap_wsgi_with_proxy_headers(application, settings.TRUSTED_PROXIES)

# granian imports this module after it forks and before it answers, so no request waits for these.
get_resolver().check()
local.load(local.DEFAULT_MODEL)
import_string("facts.search.cache.watch_erasures")()  # Its models can be imported only now.
gc.freeze()  # What has been loaded stays, and walking it would hold up a request for 100 ms.
keep_trimmed()
# A recall gives up the GIL at each statement. By default it would wait 5 ms for it each time that an import is at work.
sys.setswitchinterval(0.001)
# Last, so that a failure to start is still shown in full.
logs.capture_uncaught()
