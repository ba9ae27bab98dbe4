"""Decodes a dump's text: by --charset, else by what the dump declares, else as UTF-8."""

import codecs
from contextlib import suppress

import ftfy

# MySQL's latin1 is Windows-1252 with its five gaps filled. Importing ftfy registers this codec.
LATIN1 = "sloppy-windows-1252"
# Python's codecs, by MySQL's names. The empty name stands for a dump that declares none.
CODECS = {
    **dict.fromkeys(["", "ascii", "binary", "default", "utf8", "utf8mb3", "utf8mb4"], "utf-8"),
    **dict.fromkeys(["latin1", "cp1252"], LATIN1),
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
# LoGD's names have at most 100 characters. A longer text is not worth ftfy's time.
LONGEST_MENDED = 1000


def codec_named(name: str) -> str:
    """Return the codec for one of MySQL's or Python's charset names. Raises LookupError."""
    codec = codecs.lookup(CODECS.get(name.lower(), name)).name
    # The SQL is split before it is decoded, so no character may swallow a backslash.
    if not b"\xe0\\".decode(codec, "replace").endswith("\\"):
        raise LookupError(name)
    return codec


def decode(raw: bytes, declared: str, chosen_codec: str | None, errors: str = "strict") -> str:
    """Decode a value, and mend it if it was encoded twice. Raises ValueError if it does not fit."""
    if not (codec := chosen_codec or CODECS.get(declared)):
        raise ValueError(
            f"declared as {declared[:40]!r}, a charset that cannot be read; "
            "dump again with --default-character-set=utf8mb4, or name the true one with --charset"
        )
    try:
        text = raw.decode(codec, errors)
    except UnicodeError:
        western, czech = (raw[:100].decode(page, "replace") for page in ("cp1252", "cp1250"))
        raise ValueError(
            f"not {codec}; it reads {western!r} with --charset cp1252, "
            f"and {czech!r} with --charset cp1250"
        ) from None
    if codec == LATIN1:  # ftfy's codec reads Ctrl-Z as a character that was lost
        text = text.replace("\ufffd", "\x1a")
    return text if text.isascii() or len(text) > LONGEST_MENDED else ftfy.fix_encoding(text)


def readings(raw: bytes, declared: str) -> set[str]:
    """Return each text that any run of any release may have made of a login without --charset.

    Imports are remembered by these, so none may ever be dropped.
    """
    found = {raw.decode(LATIN1)}
    if (codec := CODECS.get(declared, "utf-8")) != "utf-8":
        found.add(raw.decode(codec, "replace"))
    with suppress(UnicodeError):
        found.add(raw.decode())
        found.add(raw.decode().encode(LATIN1).decode())
    return found
