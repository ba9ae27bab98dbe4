import re

from django.utils.formats import get_format

_SEPARATOR = r"[.,'\s]"
_WHOLE_NUMBER = re.compile(
    rf"[-+]?(0|[1-9][0-9]{{0,17}}|[1-9][0-9]{{0,2}}({_SEPARATOR})[0-9]{{3}}(\2[0-9]{{3}}){{0,4}})"
)


def grouped(number: int) -> str:
    """Format a number with the language's thousands separator, from five digits on."""
    if abs(number) < 10_000:
        return str(number)
    return f"{number:,}".replace(",", get_format("THOUSAND_SEPARATOR"))


def whole_number(text: str) -> int | None:
    """Parse `1000`, `+1.000`, `1 000` or `1,000`. Return None for anything else, such as `1.5`."""
    text = text.strip().replace("−", "-")
    return int(re.sub(_SEPARATOR, "", text)) if _WHOLE_NUMBER.fullmatch(text) else None
