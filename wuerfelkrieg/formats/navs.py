"""Navs, which are LoGD's menu links, and the choice of their hotkeys."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString

from wuerfelkrieg.formats import colours
from wuerfelkrieg.formats.colours import Run


class Nav(NamedTuple):
    """A label such as `Z?Zurück` and where it leads. Without a URL it is a heading."""

    label: str
    url: str = ""


class Label(NamedTuple):
    html: SafeString
    key: str


def split_label(label: str) -> tuple[str, str]:
    """Split a label such as `Z?Zurück` into the hotkey that it asks for, if any, and its text."""
    if label[1:2] == "?" and label[0] not in "` " and len(label) > 2:
        return label[0], label[2:]
    return "", label


def labels_for(navs: Sequence[Nav]) -> tuple[Label, ...]:
    """Return the labels of all navs on one page, no two with the same hotkey."""
    return _labels_for(tuple((str(nav.label), bool(nav.url)) for nav in navs))


@lru_cache(maxsize=512)
def _labels_for(navs: tuple[tuple[str, bool], ...]) -> tuple[Label, ...]:
    split = [split_label(label) if is_link else ("", label) for label, is_link in navs]
    taken: set[str] = set()

    def claim(candidates: str) -> str:
        key = next((key for key in candidates if key.lower() not in taken), "")
        taken.add(key.lower())
        return key

    # Requested keys come first, so that no other nav takes the Z of "Z?Zurück".
    granted = [claim(wish) for wish, _text in split]
    labels = []
    for (_label, is_link), (_wish, text), key in zip(navs, split, granted, strict=True):
        if is_link and not key:
            key = claim("".join(filter(_is_on_every_keyboard, colours.to_plain(text))))
        labels.append(Label(colours.draw(_marked(colours.parse(text), key)), key.lower()))
    return tuple(labels)


def _is_on_every_keyboard(character: str) -> bool:
    return character.isascii() and character.isalnum()


def _marked(runs: list[Run], key: str) -> list[Run]:
    if not key:
        return runs
    for index, run in enumerate(runs):
        for at, character in enumerate(run.text):
            if character.lower() == key.lower():
                pieces = [
                    replace(run, text=run.text[:at]),
                    replace(run, text=character, marks=run.marks | {"key"}),
                    replace(run, text=run.text[at + 1 :]),
                ]
                return [*runs[:index], *(p for p in pieces if p.text), *runs[index + 1 :]]
    return [Run("("), Run(key.upper(), marks=frozenset({"key"})), Run(") "), *runs]
