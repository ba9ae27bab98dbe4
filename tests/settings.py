"""The product's settings, with a throwaway data folder and a quick password hasher."""

import atexit
import gc
import os
import shutil
import tempfile

os.environ["CASINO_DATA_DIR"] = tempfile.mkdtemp(prefix="casino-tests-")
atexit.register(shutil.rmtree, os.environ["CASINO_DATA_DIR"], ignore_errors=True)
# At Python's own threshold, a tenth of the time goes to looking for garbage.
gc.set_threshold(10_000)

from casino.settings import *  # noqa: E402, F403
from casino.settings import DATA_DIR, DATABASES, PASSWORD_HASHERS  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", *PASSWORD_HASHERS]
# Or each new test client would begin by listing every static file.
WHITENOISE_AUTOREFRESH = True

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads and processes meet in the same database.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
else:
    # The threads of a test end without closing a connection that is meant to be kept.
    DATABASES["default"]["CONN_MAX_AGE"] = 0
