"""Decodes names. What a dump declares is only a hint: editors and old servers both falsify it."""

import codecs
import re

# MySQL's latin1 is Windows-1252, with the five gaps filled by control characters.
LATIN1 = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
LATIN1_BYTES = {character: byte for byte, character in enumerate(LATIN1)}
OTHER_CHARSETS = {"latin2", "cp1250", "cp1251", "cp850"}  # Python knows them by these names

# Latin, Greek and Cyrillic letters, punctuation, symbols and emoji. Latin-1 that happens to be
# valid UTF-8, such as "ß«", lands elsewhere.
LIKELY_TEXT = re.compile(
    "[\0-\u017f\u0218-\u021b\u0300-\u030c\u0386-\u045f\u1e00-\u1eff\u2000-\u27bf"
    "\ufe0f\U0001f000-\U0001faff]*"
)


def decode(raw: bytes, declared: str) -> str:
    """The text that a value was meant to be, given the charset of the last SET NAMES."""
    if declared in OTHER_CHARSETS:
        return raw.decode(declared, errors="replace")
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
