from casino.dicehall.admin import matches, places, players, tables  # noqa: F401
from casino.dicehall.linked import admin  # noqa: F401
