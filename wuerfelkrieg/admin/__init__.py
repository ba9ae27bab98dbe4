from wuerfelkrieg.admin import duels, matches, tables  # noqa: F401
