"""Converts text for LoGD servers, which run on Latin-1 or on UTF-8."""

import codecs
import unicodedata
from urllib.parse import parse_qsl, quote


def codec_for(charset: str) -> str:
    """Return Python's name for a server's charset, or raise LookupError if no page can have it."""
    try:
        name = codecs.lookup(charset).name
        extends_ascii = "Az<".encode(name, "replace") == b"Az<"
    except ValueError:
        extends_ascii = False
    if not extends_ascii:
        raise LookupError(charset)
    # Browsers read and write Windows-1252 where a page says Latin-1.
    return "cp1252" if name == "iso8859-1" else name


def form_fields(encoded: bytes) -> dict[str, bytes]:
    """Return the fields of a form-encoded string, with their values still as bytes."""
    pairs = parse_qsl(encoded.decode("latin-1"), keep_blank_values=True, encoding="latin-1")
    return {name: value.encode("latin-1") for name, value in pairs}


def percent_encode(text: str, codec: str) -> str:
    """Encode the text in the server's charset, in a form that ASCII JSON can carry."""
    try:
        encoded = text.encode(codec)
    except UnicodeEncodeError:
        encoded = b"".join(_nearest(character, codec) for character in text)
    return quote(encoded, safe=" ")


def _nearest(character: str, codec: str) -> bytes:
    """Encode a character, without its accent if need be: Latin-1 has no ř, but it has an r."""
    plain = unicodedata.normalize("NFKD", character)[0]
    # A full-width quote or bracket must not turn into the real one.
    plain = plain if plain.isalnum() or plain in " ." else "?"
    return character.encode(codec, "ignore") or plain.encode(codec, "replace")
