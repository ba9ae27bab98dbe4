"""Decodes names: by the charset that the admin chose, or else by what the dump declares."""

import codecs
import re
from typing import NamedTuple

# MySQL's latin1 is Windows-1252, with the five gaps filled by control characters.
LATIN1 = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
LATIN1_BYTES = {character: byte for byte, character in enumerate(LATIN1)}
# MySQL's names and Python's. These are only hints: editors and old servers both falsify them.
HINTS = {"latin1": "iso8859-1", "ascii": "ascii"} | dict.fromkeys(
    ["", "binary", "default", "utf8", "utf8mb3", "utf8mb4"], "utf-8"
)
CODECS = {
    **{f"cp{page}": f"cp{page}" for page in (850, 852, 866, 1250, 1251, 1256, 1257)},
    "euckr": "euc_kr",
    "gb2312": "gb2312",
    "greek": "iso8859-7",
    "hebrew": "iso8859-8",
    "koi8r": "koi8-r",
    "koi8u": "koi8-u",
    "latin2": "iso8859-2",
    "latin5": "iso8859-9",
    "latin7": "iso8859-13",
    "macce": "mac-latin2",
    "macroman": "mac-roman",
    "tis620": "tis-620",
    "ujis": "euc_jp",
}

# Latin, Greek and Cyrillic letters, punctuation, symbols and emoji. Latin-1 that happens to be
# valid UTF-8, such as "ß«", lands elsewhere.
LIKELY_TEXT = re.compile(
    "[\0-\u017f\u0218-\u021b\u0300-\u030c\u0386-\u045f\u1e00-\u1eff\u2000-\u27bf"
    "\ufe0f\U0001f000-\U0001faff]*"
)


class Reading(NamedTuple):
    text: str
    is_guess: bool
    # What a run without --charset has made of it, in this release or in an earlier one.
    defaults: frozenset[str]


def codec_named(name: str) -> str:
    """Takes MySQL's names and Python's. Raises LookupError."""
    codec = codecs.lookup((HINTS | CODECS).get(name.lower(), name)).name
    # The SQL is split before it is decoded, so no character may swallow a backslash.
    if not b"\xe0\\".decode(codec, "replace").endswith("\\"):
        raise LookupError(name)
    return codec


def read(raw: bytes, declared: str, chosen_codec: str | None) -> Reading:
    """Raises ValueError if the chosen codec does not fit, or the declared one is not known."""
    default = guess(raw, declared)
    defaults = frozenset([default, guess(raw, "")])
    if chosen_codec:
        if (text := _strictly(raw, chosen_codec)) is None:
            raise ValueError(f"not {chosen_codec}; check --charset")
        return Reading(text, False, defaults)
    if not (codec := HINTS.get(declared) or CODECS.get(declared)):
        raise ValueError(
            f"declared as {declared[:40]!r}, a charset that cannot be read; "
            "dump again with --default-character-set=utf8mb4, or name the true one with --charset"
        )
    return Reading(default, default != _strictly(raw, codec), defaults)


def _strictly(raw: bytes, codec: str) -> str | None:
    try:
        return _latin1(raw) if codec == "iso8859-1" else raw.decode(codec)
    except UnicodeError:
        return None


def guess(raw: bytes, declared: str) -> str:
    """The text that a value was most likely meant to be."""
    if declared in CODECS:
        return raw.decode(CODECS[declared], errors="replace")
    try:
        text = raw.decode()
    except UnicodeDecodeError:
        return _latin1(raw)
    if declared == "latin1" and not LIKELY_TEXT.fullmatch(text):
        return _latin1(raw)
    return _without_double_encoding(text)


def _latin1(raw: bytes) -> str:
    return codecs.charmap_decode(raw, "strict", LATIN1)[0]


def _without_double_encoding(text: str) -> str:
    """Turn "JÃ¶rg" into "Jörg". Many servers wrote UTF-8 through a Latin-1 connection."""
    try:
        mended = bytes(LATIN1_BYTES[character] for character in text).decode()
    except (KeyError, UnicodeDecodeError):
        return text
    return mended if LIKELY_TEXT.fullmatch(mended) else text
