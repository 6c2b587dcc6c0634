"""Keyed by the installation's secret, which is not in the database.

`cryptography` takes 6 MB in each process and few installations need it, so it is imported on first use.
"""

from base64 import urlsafe_b64encode

from django.utils.crypto import salted_hmac


def encrypt(purpose: str, text: str) -> str:
    from cryptography.fernet import Fernet  # noqa: PLC0415

    return Fernet(_key(purpose)).encrypt(text.encode()).decode()


def decrypt(purpose: str, token: str) -> str:
    """Empty if there is none, or if it was saved under another secret."""
    from cryptography.fernet import Fernet, InvalidToken  # noqa: PLC0415

    try:
        return Fernet(_key(purpose)).decrypt(token).decode()
    except InvalidToken:
        return ""


def _key(purpose: str) -> bytes:
    return urlsafe_b64encode(salted_hmac(purpose, "", algorithm="sha256").digest())
