import errno
import secrets
import shutil
from argparse import ArgumentParser
from ipaddress import ip_address
from itertools import count
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connections

from casino.accounts.models import Player
from casino.accounts.players import create_player
from casino.config import environment
from casino.config.environment import BadSetting
from casino.config.scratch import scratch_file
from casino.ops import disks, server, starts
from casino.ops.own_addresses import Address, as_host, reachable_at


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

    def handle(self, *args: Any, host: Address, port: int, workers: int, **options: Any) -> None:
        host = ip_address(host)
        self.check_options(host, port, workers)
        self.prepare()
        addresses = reachable_at(host)
        self.announce(host, port, addresses)
        changed: dict[str, Any] = {
            "ALLOWED_HOSTS": [*settings.ALLOWED_HOSTS, *map(as_host, {host, *addresses})]
        }
        if not host.is_loopback:
            limit = environment.whole_number("CASINO_SIGN_UPS_PER_HOUR", settings.PUBLIC_SIGN_UPS)
            changed["SIGN_UPS_PER_HOUR"] = limit
        application = settings.WSGI_APPLICATION
        server.run(application, host=str(host), port=port, workers=workers, with_settings=changed)

    def prepare(self) -> None:
        if cause := disks.why_unwritable(settings.DATA_DIR):
            raise BadSetting("CASINO_DATA_DIR", f"cannot write to {settings.DATA_DIR}: {cause}.")
        with starts.one_at_a_time():
            call_command("migrate", interactive=False, verbosity=0)
            try:
                call_command("collectstatic", interactive=False, verbosity=0)
            except OSError as error:
                # A file that was cut short would pass for collected at the next start.
                shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
                problem = f"cannot write to {settings.STATIC_ROOT}: {error.strerror}."
                raise BadSetting("CASINO_DATA_DIR", problem) from error
            self.create_first_admin()
        # A worker is a fork, and must not inherit a connection.
        connections.close_all()

    def announce(self, host: Address, port: int, addresses: list[Address]) -> None:
        here = ip_address("::1" if host.version == 6 else "127.0.0.1")
        shown = as_host(here if host.is_unspecified else host)
        self.stdout.write(f"Data is kept in {settings.DATA_DIR}")
        self.stdout.write(f"Serving on http://{shown}:{port}/ (Ctrl-C stops it)")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Visitors come through {settings.PUBLIC_URL}")
        elif host.is_unspecified and addresses and not addresses[0].is_loopback:
            phones = f"http://{as_host(addresses[0])}:{port}/"
            self.stdout.write(f"On a phone in the same network, open {phones}")
        self.stdout.flush()

    def check_options(self, host: Address, port: int, workers: int) -> None:
        if not 1 <= port <= 65535:
            raise CommandError("--port must be from 1 to 65535.")
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if settings.SECURE_SSL_REDIRECT and not settings.TRUSTED_PROXIES:
            problem = "an https address needs the proxy in front named here, such as 127.0.0.1."
            raise BadSetting("CASINO_TRUSTED_PROXIES", problem)
        if settings.DEBUG and not host.is_loopback:
            raise BadSetting("CASINO_DEBUG", f"it would show secrets to all who reach {host}.")
        try:
            server.check_address(str(host), port)
        except OSError as error:
            cause = str(error.strerror).lower().rstrip(".")
            option = "--host" if error.errno == errno.EADDRNOTAVAIL else "--port"
            raise CommandError(
                f"Cannot listen on port {port} of {host}: {cause}. Choose another with {option}."
            ) from error

    def create_first_admin(self) -> None:
        if Player.objects.in_charge().exists():
            return
        names = (f"admin{number if number > 1 else ''}" for number in count(1))
        name = next(name for name in names if not Player.objects.filter(login_key=name).exists())
        password = secrets.token_urlsafe(15)
        told = f"The password is shown only this once.\n  Name:     {name}\n  Password: {password}"
        if settings.PUBLIC_URL:  # a service's output stays in the journal
            file = settings.DATA_DIR / "admin_password"
            with scratch_file(file.parent) as draft:
                draft.write_text(f"{password}\n")
                draft.replace(file)
            told = f"Log in as {name}, with the password in {file}"
        create_player(name, password, is_admin=True)
        self.stdout.write(f"Created an admin for /admin/. {told}")
        self.stdout.flush()
