"""Gives a name from a later edition the nearest colours that 0.9.7's codes can show."""

import math
import re
import unicodedata
from functools import cache

from casino.logd.passwords import Edition
from wuerfelkrieg.formats import colours

LONGEST_DISPLAY_NAME = 255
# The end of a colour, those with a background, and black, which a dark page would swallow.
NO_SUBSTITUTES = "0?*Aa~"


def _palette(entries: str) -> dict[str, str]:
    return {entry[0]: entry[1:] for entry in entries.split()}


# Each entry is a code and its colour as shipped, where 0.9.7 lacks the code or reads it otherwise.
LATER_COLOURS = _palette("""
    e8d6060 Eb07878 jdddddd J0000f0 l006bb3 L0099ff xdeb887 Xf5f5dc yf0e68c Ybdb76b k7fffd4
    K8fbc8f pffa07a Pfa8072 mf5deb3 Md2b48c
""")
DS_COLOURS = _palette("""
    w00bfff fe0ffff dff7f24 ebebebe sdedede acaff70 pb4eeb4 k00fa9a l8b2252 m663300 W333366
    xff6eb4 yfefebb M68228b Dfb4d00 Iffbf5f /ffff81 J007f00 j1dd000 P00b771 F82e0ff *aaffff
    §007b7b =c600c6 ?ff5bff Ec7a9ee K6e8fee S4d3e2d Ya07e4e La0366b Xb54973 (676767 Z6d3a3a
    zad5c5c Of17777 of1aeae U9d620e uc88a32 A800000 C5164f2 ]5e4141 [a58686 h72749d _b89aa3
    {00a8ff }e09853 ,660000 N333333 B30495f ;775532 :774433 .779988 |698b6a -ffff33 Á203321
    °33334c ö404040 á00d900 Ì40454d À315902 ìb58f58 Î4c2600 à7fff00 îd1d1a5 Ó8e8e01 Ä5ce9ff
    óffcc00 ä00bfbf Òd5b225 Âc6f287 òff4c2c Öff3333 â80ffff Ôff2e1f Éff9ed2 ô31110d é0852ff
    È03ddff è004cac Ê000087 ê000057 Úf295f2 úff80ff Ù840099 ù4e1968 ü4d2e77 Û503e68 û7344b2
    Í28284f í9b29ff
""")
PALETTES = {
    Edition.V097: {},
    Edition.V1X: LATER_COLOURS,
    Edition.NB: LATER_COLOURS,
    Edition.DS: DS_COLOURS,
}
# ds also takes any colour, as ²#f80; or as a stop of a gradient: ³#f80;text#ff0;³
DS_HEX = re.compile(r"#([0-9a-f]{6}|[0-9a-f]{3});", re.IGNORECASE)
DS_FREE_COLOURS = re.compile(rf"²{DS_HEX.pattern}|³[^<>³]+³", re.IGNORECASE)


def display_name(name: str, edition: Edition) -> str:
    """Convert a name's colours. Return "" if it is too long or invisible, so the login shows."""
    palette = PALETTES[edition]
    name = "".join(character for character in name if unicodedata.category(character) != "Cc")
    name = colours.CODE.sub(lambda c: _nearest(palette[c[1]]) if c[1] in palette else c[0], name)
    if edition is Edition.DS:
        name = without_free_colours(name)
    return name if len(name) <= LONGEST_DISPLAY_NAME and colours.to_plain(name).strip() else ""


def without_free_colours(name: str) -> str:
    return DS_FREE_COLOURS.sub(_without_hex, name)


def _without_hex(found: re.Match[str]) -> str:
    return DS_HEX.sub(lambda colour: _nearest(colour[1]), found[0].replace("²", "").strip("³"))


@cache
def _nearest(colour: str) -> str:
    codes = [code for code in colours.COLOURS if code not in NO_SUBSTITUTES]
    return "`" + min(codes, key=lambda code: math.dist(_rgb(colours.COLOURS[code]), _rgb(colour)))


def _rgb(colour: str) -> bytes:
    return bytes.fromhex(colour if len(colour) == 6 else "".join(digit * 2 for digit in colour))
