from wuerfelkrieg.admin import matches, tables  # noqa: F401
