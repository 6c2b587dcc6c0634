"""The settings that differ between installations. docs/operating.md lists the variables."""

import ipaddress
import os
import sys
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from memory_admin import home
from spaces.limits import REQUESTS_AT_WORK, WAITING_FOR_CHAT, WAITING_FOR_EMBEDDINGS, WAITING_FOR_SSO
from spaces.sso.config import read_provider

__all__ = [
    "ALLOWED_HOSTS",
    "CSRF_COOKIE_SECURE",
    "CSRF_TRUSTED_ORIGINS",
    "DATABASES",
    "DEBUG",
    "LANGUAGE_COOKIE_SECURE",
    "LOGGING",
    "OIDC",
    "PASSWORD_LOGIN",
    "Q_CLUSTER",
    "SECRET_KEY",
    "SECURE_HSTS_SECONDS",
    "SESSION_COOKIE_SECURE",
    "TRUSTED_PROXIES",
    "WEBHOOK_NETWORKS",
    "WEB_THREADS",
]

DEBUG = False
SECRET_KEY = os.environ.get("MEMORY_ADMIN_SECRET") or home.secret()

_hosts = os.environ.get("MEMORY_ADMIN_HOSTS", "").replace(",", " ").split()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_hosts]
# Behind a proxy that ends TLS, a form's origin is https while the request arrives as http.
CSRF_TRUSTED_ORIGINS = [f"https://{host}" for host in _hosts if host[0] not in "*."]


def _networks(variable: str) -> list[str]:
    listed = os.environ.get(variable, "").replace(",", " ").split()
    try:
        return [str(ipaddress.ip_network(each)) for each in listed]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"{variable} takes addresses or networks, such as 127.0.0.1,10.0.0.0/24: {error}."
        ) from None


def _proxies() -> list[str]:
    networks = _networks("MEMORY_ADMIN_PROXIES")
    if any(network.endswith("/0") for network in networks):
        raise ImproperlyConfigured(
            "MEMORY_ADMIN_PROXIES cannot be everyone: clients could claim any address."
        )
    return networks


def _choice(variable: str, *choices: str) -> str:
    if (value := os.environ.get(variable, "")) and value not in choices:
        raise ImproperlyConfigured(f"{variable} must be one of: {', '.join(choices)}.")
    return value


TRUSTED_PROXIES = _proxies()
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = bool(TRUSTED_PROXIES)
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if TRUSTED_PROXIES else 0
WEBHOOK_NETWORKS = _networks("MEMORY_ADMIN_WEBHOOK_NETWORKS")

OIDC = read_provider(os.environ)
PASSWORD_LOGIN = _choice("MEMORY_ADMIN_PASSWORDS", "on", "off") != "off"
if not (PASSWORD_LOGIN or OIDC):
    raise ImproperlyConfigured(
        "MEMORY_ADMIN_PASSWORDS=off needs MEMORY_ADMIN_OIDC_ISSUER, or nobody could log in."
    )

WEB_THREADS = REQUESTS_AT_WORK + WAITING_FOR_CHAT + WAITING_FOR_EMBEDDINGS + WAITING_FOR_SSO
CONNECTIONS = REQUESTS_AT_WORK + 4  # A download is sent after its request has given up its slot.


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
            "HOST": str(home.socket_folder()),
            "PORT": 5432,
            "NAME": "memory_admin",
            "USER": "memory_admin",
        }
    options = database.setdefault("OPTIONS", {})
    options.setdefault("connect_timeout", 10)
    # A machine that vanishes closes nothing, and the kernel would wait a quarter of an hour or more for it.
    for name, value in {"tcp_user_timeout": 10_000, "keepalives_idle": 5, "keepalives_interval": 2}.items():
        options.setdefault(name, value)
    # Only the web process pools. The task cluster forks, and forks that share a pool get each other's rows.
    if "memory_admin.wsgi" in sys.modules:
        # Each request at work has a connection, so a wait means an outage. Left alone, the pool would make a caller
        # wait 30 seconds, and back off for minutes before it noticed the database's return.
        options["pool"] = {"min_size": 2, "max_size": CONNECTIONS, "timeout": 5, "reconnect_timeout": 5}
    # The backend itself checks each connection that it takes from the pool.
    is_kept = "pool" not in options
    return database | {
        "ENGINE": "memory_admin.server.backend",
        "CONN_MAX_AGE": 600 if is_kept else 0,
        "CONN_HEALTH_CHECKS": is_kept,
    }


DATABASES = {"default": _database()}

_TASK_SECONDS = 2 * 60 * 60
Q_CLUSTER: dict[str, Any] = {
    "name": "memory-admin",
    "orm": "default",
    "workers": 1,  # It runs several jobs at once; see `memory_admin.server.worker`.
    "queue_limit": 1,
    "timeout": _TASK_SECONDS,
    "retry": _TASK_SECONDS + 60,
    # Job rows record what happened, so the queue neither keeps results nor repeats failures.
    "save_limit": -1,
    "ack_failures": True,
    "catch_up": False,
    "error_reporter": {"memory_admin": {}},
    # The supervisor restarts a cluster that loses a process, so workers must not retire by themselves.
    "recycle": sys.maxsize,
}

_choice("MEMORY_ADMIN_LOG_FORMAT", "json", "text")  # The formatter reads it, in granian's own process too.
_level = _choice("MEMORY_ADMIN_LOG_LEVEL", "info", "warning", "error") or "warning"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"safe": {"()": "memory_admin.server.monitoring.logs.Formatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "safe"}},
    "root": {"handlers": ["stderr"], "level": "ERROR" if _level == "error" else "WARNING"},
    "loggers": {
        "memory_admin": {"level": _level.upper()},
        "django": {"handlers": [], "level": "NOTSET"},
        # It warns of every refused request, which the metrics already count.
        "django.request": {"level": "ERROR"},
    },
}
