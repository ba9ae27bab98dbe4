import os
import secrets
from argparse import ArgumentParser
from ipaddress import ip_address
from itertools import count
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connections

from casino.accounts.models import Player
from casino.accounts.players import create_player
from casino.config.environment import BadSetting
from casino.ops import server


class Command(BaseCommand):
    help = "Bring the database up to date and serve the site until Ctrl-C or SIGTERM."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument(
            "--host", type=ip_address, default="127.0.0.1", help="default: %(default)s"
        )
        parser.add_argument(
            "--workers", type=int, default=server.DEFAULT_WORKERS, help="default: %(default)s"
        )

    def handle(self, *args: Any, port: int, workers: int, **options: Any) -> None:
        host = str(options["host"])
        self.check_options(host, port, workers)
        call_command("migrate", interactive=False, verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)
        self.create_first_admin()
        # A worker is a fork, and must not inherit a connection.
        connections.close_all()
        address = f"[{host}]" if ":" in host else host
        self.stdout.write(f"Data is kept in {settings.DATA_DIR}")
        self.stdout.write(f"Serving on http://{address}:{port}/ (Ctrl-C stops it)")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Visitors come through {settings.PUBLIC_URL}")
        self.stdout.flush()
        server.run(settings.WSGI_APPLICATION, host=host, port=port, workers=workers)

    def check_options(self, host: str, port: int, workers: int) -> None:
        if not 1 <= port <= 65535:
            raise CommandError("--port must be from 1 to 65535.")
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if settings.SECURE_SSL_REDIRECT and not settings.TRUSTED_PROXIES:
            problem = "an https address needs the proxy in front named here, such as 127.0.0.1."
            raise BadSetting("CASINO_TRUSTED_PROXIES", problem)
        try:
            server.check_address(host, port)
        except OSError as error:
            cause = os.strerror(error.errno or 0).lower()
            raise CommandError(
                f"Cannot listen on port {port} of {host}: {cause}. Choose another with --port."
            ) from error

    def create_first_admin(self) -> None:
        if Player.objects.filter(is_superuser=True).exists():
            return
        names = (f"admin{number if number > 1 else ''}" for number in count(1))
        name = next(name for name in names if not Player.objects.filter(login_key=name).exists())
        password = secrets.token_urlsafe(15)
        create_player(name, password, is_admin=True)
        self.stdout.write("Created an admin for /admin/. The password is shown only this once.")
        self.stdout.write(f"  Name:     {name}\n  Password: {password}")
        self.stdout.flush()
