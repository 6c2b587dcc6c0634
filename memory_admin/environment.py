"""The settings that differ between installations. docs/operating.md lists the variables."""

import os
import sys
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from memory_admin import home

__all__ = [
    "ALLOWED_HOSTS",
    "CSRF_TRUSTED_ORIGINS",
    "DATABASES",
    "DEBUG",
    "LOGGING",
    "Q_CLUSTER",
    "SECRET_KEY",
    "WEB_THREADS",
]

DEBUG = False
SECRET_KEY = os.environ.get("MEMORY_ADMIN_SECRET") or home.secret()

_hosts = os.environ.get("MEMORY_ADMIN_HOSTS", "").replace(",", " ").split()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_hosts]
# Behind a proxy that ends TLS, a form's origin is https while the request arrives as http.
CSRF_TRUSTED_ORIGINS = [f"https://{host}" for host in _hosts if host[0] not in "*."]

WEB_THREADS = 8


def _database() -> dict[str, Any]:
    if url := os.environ.get("DATABASE_URL"):
        if not url.startswith(("postgres://", "postgresql://")):
            raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/database.")
        try:
            database = dict[str, Any](dj_database_url.parse(url))
        except ValueError as error:
            raise ImproperlyConfigured(f"DATABASE_URL cannot be read. {error}") from None
    else:
        database = {
            "ENGINE": "django.db.backends.postgresql",
            "HOST": str(home.socket_folder()),
            "PORT": 5432,
            "NAME": "memory_admin",
            "USER": "memory_admin",
        }
    options = database.setdefault("OPTIONS", {})
    options.setdefault("connect_timeout", 10)
    # Only the web process pools. The task cluster forks, and forks that share a pool get each other's rows.
    if "memory_admin.wsgi" in sys.modules:
        options["pool"] = {"min_size": 2, "max_size": WEB_THREADS}
    return database | {"CONN_MAX_AGE": 0 if "pool" in options else 600, "CONN_HEALTH_CHECKS": True}


DATABASES = {"default": _database()}

_TASK_SECONDS = 2 * 60 * 60
Q_CLUSTER: dict[str, Any] = {
    "name": "memory-admin",
    "orm": "default",
    "workers": 2,
    "queue_limit": 1,
    "timeout": _TASK_SECONDS,
    "retry": _TASK_SECONDS + 60,
    # Job rows record what happened, so the queue neither keeps results nor repeats failures.
    "save_limit": -1,
    "ack_failures": True,
    "catch_up": False,
    # The supervisor restarts a cluster that loses a process, so workers must not retire by themselves.
    "recycle": sys.maxsize,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Its warnings list the path of every refused request, and paths hold customers' ids.
        "django.request": {"level": "ERROR"},
    },
}
