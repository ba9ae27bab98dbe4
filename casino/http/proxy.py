"""What a reverse proxy changes about a request, put right before Django sees it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from casino.config.public_url import PublicUrl


def mounted_at(path: str, application: WSGIApplication) -> WSGIApplication:
    """Every link gets the path. A request may leave it out, as a caller on loopback does."""

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asked = environ.get("PATH_INFO", "")
        if not environ.get("SCRIPT_NAME") and f"{asked}/".startswith(f"{path}/"):
            environ["PATH_INFO"] = asked.removeprefix(path) or "/"
        environ["SCRIPT_NAME"] = path
        return application(environ, start_response)

    return mounted


def with_port(url: PublicUrl, application: WSGIApplication) -> WSGIApplication:
    """nginx's `$host` leaves out the port, which a link for sharing needs."""

    def completed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ.get("HTTP_HOST") == url.host:
            environ["HTTP_HOST"] = url.host_and_port
        return application(environ, start_response)

    return completed


def trusting(
    proxies: Sequence[IPv4Network | IPv6Network], application: WSGIApplication
) -> WSGIApplication:
    """Believe X-Forwarded-For and X-Forwarded-Proto from these peers, and from no other."""

    @lru_cache(maxsize=1024)
    def is_proxy(text: str) -> bool:
        address = parse_address(text)
        return address is not None and any(address in network for network in proxies)

    def trusted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if is_proxy(environ.get("REMOTE_ADDR", "")):
            scheme = environ.get("HTTP_X_FORWARDED_PROTO", "").rpartition(",")[2].strip().lower()
            if scheme in ("http", "https"):
                environ["wsgi.url_scheme"] = scheme
            # Each proxy appends its peer, so a visitor could make up all left of their own.
            for hop in reversed(environ.get("HTTP_X_FORWARDED_FOR", "").split(",")):
                if (address := parse_address(hop.strip())) is None:
                    break
                environ["REMOTE_ADDR"] = str(address)
                if not is_proxy(environ["REMOTE_ADDR"]):
                    break
        return application(environ, start_response)

    return trusted


def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
