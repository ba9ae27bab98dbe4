from casino.dicehall.linked import admin  # noqa: F401
