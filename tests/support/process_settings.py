"""For a process on the test database, whose players have quickly hashed passwords."""

from casino.settings import *  # noqa: F403
from casino.settings import PASSWORD_HASHERS

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", *PASSWORD_HASHERS]
