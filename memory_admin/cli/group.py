import io
import sys

import click

from memory_admin.cli import events, exports, facts, graphs, imports, jobs, mcp, spaces


class DjangoCommand(click.Command):
    """Hands its arguments, `--help` included, to the management command of the same name."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.args = args
        return args

    def invoke(self, ctx: click.Context) -> None:
        from memory_admin.server.commands import run_django  # noqa: PLC0415 (client commands must start fast)

        run_django(["memory-admin", str(self.name), *ctx.args])


class Commands(click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        return super().get_command(ctx, cmd_name) or DjangoCommand(cmd_name)


@click.group(
    cls=Commands,
    commands=[
        DjangoCommand("serve", help="Run the database, the console, the API and the worker."),
        DjangoCommand("web", help="Run only the console and the API."),
        DjangoCommand("worker", help="Run only the worker."),
        DjangoCommand("doctor", help="Check the installation, and say how to fix what is wrong."),
        DjangoCommand("backup", help="Write the whole installation to a file."),
        DjangoCommand("restore", help="Load a backup."),
        DjangoCommand("key", help="Create an API key."),
        DjangoCommand("user", help="Add or invite a person, or let one back in."),
        DjangoCommand("evaluate", help="Score the language model, or the built-in extractor."),
        spaces.list_spaces,
        spaces.create_space,
        facts.write,
        facts.recall,
        facts.list_facts,
        facts.exclude,
        facts.replace,
        facts.expire,
        imports.import_file,
        exports.export,
        jobs.consolidate,
        graphs.graph,
        events.log,
        events.undo,
        mcp.mcp,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Django's own commands, such as check and dumpdata, work too.",
)
@click.version_option(package_name="memory-admin")
def main() -> None:
    """Browse and manage what AI agents remember.

    Commands go to the server on this machine, or to MEMORY_ADMIN_URL with MEMORY_ADMIN_KEY.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Facts can hold characters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
