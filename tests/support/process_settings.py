"""For a process on the test database, whose players have quickly hashed passwords."""

import gc
import os

from casino.config import timeouts

timeouts.DATABASE_SECONDS = int(os.environ.get("TEST_PATIENCE", timeouts.DATABASE_SECONDS))
gc.set_threshold(50_000)  # a tenth off each start

from casino.settings import *  # noqa: E402, F403
from casino.settings import PASSWORD_HASHERS  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", *PASSWORD_HASHERS]
# `serve` compresses them anew at each of the suite's many starts.
WHITENOISE_SKIP_COMPRESS_EXTENSIONS = ["css", "js", "md", "svg", "txt"]
