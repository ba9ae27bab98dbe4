from wuerfelkrieg.admin import tables, wagers  # noqa: F401
