from memory_admin.server.commands import run_django

__all__ = ["run_django"]
