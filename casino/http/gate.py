"""Refuses requests that are too large, not in UTF-8, or have waited too long."""

import codecs
import re
from collections.abc import Iterable, Mapping
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.http import parse_header_parameters

from casino.http import Handler, errors

# `serve` sets this key to ask for the 503 page, when it gives up on a request.
OVERDUE = "casino.overdue"
WRONG_CHARSET = "casino.wrong_charset"
BOUNDARY = re.compile(r"[\w'()+,./:=? -]+", re.ASCII)


def refuse_unfit_requests(get_response: Handler) -> Handler:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE

    def middleware(request: HttpRequest) -> HttpResponse:
        if OVERDUE in request.META:
            return errors.unavailable(request)
        # Django's own limit leaves out uploaded files, and would spool any amount of them to disk.
        if announced_length(request.META) > limit:
            return errors.page("413.html", 413, limit=limit)
        if request.META.get(WRONG_CHARSET):
            return errors.page("415.html", 415)
        response = get_response(request)
        if response.status_code == 405:  # Django's own is blank
            return errors.page("400.html", 405, {"Allow": response.get("Allow", "")})
        return response

    return middleware


def without_charset(application: WSGIApplication) -> WSGIApplication:
    """Strip Content-Type's charset, which can crash Django. Flag any but UTF-8 for a 415."""

    def plain(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if ";" in (header := environ.get("CONTENT_TYPE", "")):
            environ["CONTENT_TYPE"] = header.partition(";")[0]
            try:
                parameters = parse_header_parameters(header)[1]
                is_utf8 = codecs.lookup(parameters.get("charset", "utf-8")).name == "utf-8"
            except (LookupError, TypeError, ValueError):
                parameters, is_utf8 = {}, False
            environ[WRONG_CHARSET] = not is_utf8
            if BOUNDARY.fullmatch(boundary := parameters.get("boundary", "")):
                environ["CONTENT_TYPE"] += f'; boundary="{boundary}"'
        return application(environ, start_response)

    return plain


def announced_length(environ: Mapping[str, Any]) -> int:
    try:
        return int(environ.get("CONTENT_LENGTH") or 0)
    except ValueError:
        return 0  # Django then reads nothing
