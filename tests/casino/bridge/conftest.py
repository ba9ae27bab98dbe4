from tests.support.linked import guest, server  # noqa: F401
