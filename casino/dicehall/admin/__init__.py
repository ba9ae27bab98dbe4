from casino.dicehall.admin import matches, places, players, tables  # noqa: F401
