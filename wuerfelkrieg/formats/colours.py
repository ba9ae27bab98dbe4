"""Turns LoGD 0.9.7's colour codes, a backtick and one character, into HTML or plain text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from html import escape
from itertools import groupby

from django.core.exceptions import ValidationError
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

# Each value names a class `lc-VALUE` of wuerfelkrieg/colours.css.
COLOURS = {
    "1": "0000b0", "2": "00b000", "3": "00b0b0", "4": "b00000", "5": "b000cc", "6": "b0b000",
    "7": "b0b0b0", "8": "ddffbb", "9": "0070ff", "!": "0000ff", "@": "00ff00", "#": "00ffff",
    "$": "ff0000", "%": "ff00ff", "^": "ffff00", "&": "ffffff", ")": "999999", "~": "000000",
    "Q": "ff6600", "q": "ff9900", "r": "eebbee", "R": "eebbee", "V": "9a5bee", "v": "aabbee",
    "g": "aaff99", "G": "aaff99", "T": "6b563f", "t": "f8db83",
    "?": "on-white", "*": "on-cyan", "A": "on-green", "a": "on-green",
    "0": "",
}  # fmt: skip
TOGGLES = {"b": "bold", "i": "italic", "c": "centre", "H": "key"}
CODE = re.compile(r"`(.)", re.DOTALL)


@dataclass(frozen=True)
class Run:
    """A stretch of plain text in one style."""

    text: str = ""
    colour: str = ""
    marks: frozenset[str] = frozenset()


def parse(text: str, weapon: str = "") -> list[Run]:
    inserts = {"n": "\n", "`": "`", "w": weapon}
    runs = []
    style = Run()
    for position, piece in enumerate(CODE.split(text.replace("\r\n", "\n"))):
        if position % 2 == 0:
            runs.append(replace(style, text=piece))
        elif piece in COLOURS:
            style = replace(style, colour=COLOURS[piece])
        elif piece in TOGGLES:
            style = replace(style, marks=style.marks ^ {TOGGLES[piece]})
        else:
            runs.append(replace(style, text=inserts.get(piece, "`" + piece)))
    return [run for run in runs if run.text]


def coloured(text: str) -> SafeString:
    # Nobody carries a weapon here, but a text may still ask for it.
    return to_html(text, weapon=_("bare fists") if "`w" in text else "")


@lru_cache(maxsize=1024)
def to_html(text: str, weapon: str = "") -> SafeString:
    """Return the text as escaped, coloured HTML that closes every tag it opens."""
    return draw(parse(text, weapon))


@lru_cache(maxsize=1024)
def to_plain(text: str) -> str:
    return "".join(run.text for run in parse(text)).replace("\n", " ")


def validate_visible(name: str) -> None:
    """Refuse a name that is only colour codes, which would show as nothing."""
    if not to_plain(name).strip():
        raise ValidationError(_("This needs some text besides colour codes."), code="invisible")


def literal(text: str) -> str:
    """Escape the backticks in a text, so that none is read as a colour code."""
    return text.replace("`", "``")


def with_reset(text: str) -> str:
    """Append the code that resets the colour, even after a lone backtick that would swallow it."""
    return f"{text}``0" if CODE.sub("", text).endswith("`") else f"{text}`0"


def draw(runs: Iterable[Run]) -> SafeString:
    blocks = []
    for is_centred, block in groupby(runs, key=lambda run: "centre" in run.marks):
        html = "".join(map(_span, block))
        blocks.append(f'<span class="lc-centre">{html}</span>' if is_centred else html)
    return SafeString("".join(blocks))


def _span(run: Run) -> str:
    html = escape(run.text).replace("\n", "<br>")
    names = [name for name in (run.colour, *sorted(run.marks - {"centre"})) if name]
    classes = " ".join(f"lc-{name}" for name in names)
    return f'<span class="{classes}">{html}</span>' if classes else html
