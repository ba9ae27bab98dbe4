"""How `casino` reaches the games without naming them.

An installed app takes part in a job by having a module with the job's function:

    audit.py      findings() -> Iterable[str]          each mismatch in its books, in words
                  notes() -> Iterable[str]             what else the admin should know of them
    anonymise.py  forget(player) -> None               under the player's lock, on deletion
                  warnings(player) -> Iterable[str]    what the admin should know before it
    at_stake.py   has_gold_at_stake(player) -> bool    such a player is not broke yet
    restore.py    before_repair(), repair(), after_repair()
                  after the database went back in time. Each is optional; all run in one
                  transaction, phase by phase. Games refund their open matches in `repair`.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from django.apps import apps
from django.utils.module_loading import module_has_submodule


def functions(module: str, name: str) -> list[Callable[..., Any]]:
    """The function `name` of every app's `module`, in the order of INSTALLED_APPS."""
    modules = [
        import_module(f"{app.name}.{module}")
        for app in apps.get_app_configs()
        if module_has_submodule(app.module, module)
    ]
    return [getattr(found, name) for found in modules if hasattr(found, name)]
