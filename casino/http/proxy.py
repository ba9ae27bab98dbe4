"""Corrects the path, host, scheme and client address of a request from a reverse proxy."""

import logging
from collections.abc import Iterable, Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.http import HttpRequest, HttpResponse

from casino.config.public_url import PublicUrl
from casino.http import Handler

# `trusting` sets this key when a trusted proxy has not said whether the visitor used HTTPS.
LACKS_SCHEME = "casino.lacks_scheme"
NO_SCHEME = (
    "The proxy sends no X-Forwarded-Proto, so HTTPS looks like plain HTTP and is redirected for"
    " ever. In nginx, add: proxy_set_header X-Forwarded-Proto $scheme;"
)

logger = logging.getLogger(__name__)


def mounted_at(path: str, application: WSGIApplication) -> WSGIApplication:
    """Serve the site under a sub-path. A request may leave it out, as one on loopback does."""

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asked = environ.get("PATH_INFO", "")
        if not environ.get("SCRIPT_NAME") and f"{asked}/".startswith(f"{path}/"):
            environ["PATH_INFO"] = asked.removeprefix(path) or "/"
        environ["SCRIPT_NAME"] = path
        return application(environ, start_response)

    return mounted


def with_port(url: PublicUrl, application: WSGIApplication) -> WSGIApplication:
    """Add the public port to the Host header. nginx's `$host` drops it, and share links need it."""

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
            else:
                environ[LACKS_SCHEME] = True
            # Each proxy appends its peer, so a visitor could make up all left of their own.
            for hop in reversed(environ.get("HTTP_X_FORWARDED_FOR", "").split(",")):
                if (address := parse_address(hop.strip())) is None:
                    break
                environ["REMOTE_ADDR"] = str(address)
                if not is_proxy(environ["REMOTE_ADDR"]):
                    break
        return application(environ, start_response)

    return trusted


def explain_redirect_loop(get_response: Handler) -> Handler:
    """Middleware that names the missing header, where a redirect to HTTPS would never end."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if LACKS_SCHEME in request.META and response.status_code == 301 and not request.is_secure():
            logger.error(NO_SCHEME)
            # Without this header too, it may be somebody on the proxy's own machine.
            if "X-Forwarded-For" in request.headers:
                return HttpResponse(NO_SCHEME, content_type="text/plain", status=502)
        return response

    return middleware


def visitor_address(request: HttpRequest) -> str | None:
    """Return the IP address that limits count by. One IPv6 household has a whole /64."""
    address = parse_address(request.META.get("REMOTE_ADDR", ""))
    if address and address.version == 6:
        address = ip_network((address, 64), strict=False).network_address
    return str(address) if address else None


def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
