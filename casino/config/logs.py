"""Formats log lines, and hides the secrets in them.

Nothing here logs a query string, a body, a cookie or a variable. What is left to hide is a share
link in a path, and a seed or key that an error's text quotes.
"""

import logging
import re
import traceback

from django.core.exceptions import DisallowedHost

from casino.config.database import in_one_line, outage_behind

LONG_RUN = re.compile(r"[A-Za-z0-9_+-]{16,}")
WORDS = re.compile(r"[a-z]+([_-][a-z]+)+|[A-Z]+(_[A-Z]+)+|([A-Z][a-z]{2,})+|X(-[A-Z][a-z]+)+")
# PostgreSQL quotes the whole row that it refused.
QUOTED_ROW = re.compile(r"\nDETAIL: .*", re.DOTALL)


def without_secrets(text: str) -> str:
    """Hide whatever is long enough to be a token and does not read as words."""
    text = QUOTED_ROW.sub("", text)
    return LONG_RUN.sub(lambda run: run[0] if WORDS.fullmatch(run[0]) else "[hidden]", text)


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = without_secrets(record.getMessage())
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, DisallowedHost):
            # Django advises ALLOWED_HOSTS, which no operator can set here.
            text = f"{text.partition(' You may need')[0]} To answer there, set CASINO_PUBLIC_URL."
        elif outage := outage_behind(error):
            text += f": {without_secrets(in_one_line(outage))}"
        elif error and getattr(record, "status_code", 500) >= 500:
            text += f"\n{_traceback(error)}"
        return f"{self.formatTime(record)} {record.levelname} {record.name}: {text}"


def _traceback(error: BaseException) -> str:
    chain = [error]
    while (earlier := chain[-1].__cause__ or chain[-1].__context__) and earlier not in chain:
        chain.append(earlier)
    return "\n".join(
        f"Traceback (most recent call last):\n{''.join(traceback.format_tb(link.__traceback__))}"
        f"{type(link).__name__}: {without_secrets(str(link))}"
        for link in reversed(chain)
    )
