import pytest

from casino.bridge import charsets


@pytest.mark.parametrize(
    ("charset", "codec"), [("UTF-8", "utf-8"), ("utf8", "utf-8"), ("ISO-8859-1", "cp1252")]
)
def test_a_charset_is_understood_as_a_browser_would(charset, codec):
    assert charsets.codec_for(charset) == codec


@pytest.mark.parametrize("charset", ["", "klingon", "utf-16", "base64", "idna", "a\0b"])
def test_a_charset_that_no_page_can_have_is_refused(charset):
    with pytest.raises(LookupError):
        charsets.codec_for(charset)


def test_a_letter_that_the_charset_lacks_loses_only_its_accent():
    assert charsets.percent_encode("Příliš 龍", "cp1252") == "Pr%EDli%9A %3F"
