"""Password hashes of the LoGD editions, as Django hashers that can only check.

The names of the algorithms are stored in the database, and must never change. None of these is
the default hasher, so Django replaces each hash at its player's first login.
"""

import hashlib
import re
from collections.abc import Iterator
from enum import StrEnum
from typing import Any

import bcrypt
from django.contrib.auth import hashers
from django.utils.translation import gettext_noop

MD5 = re.compile(r"[0-9a-fA-F]{32}")
# PHP's cost is 10 to 12. Each step doubles the work, so a far higher one would stall the login.
BCRYPT = re.compile(r"\$2[aby]\$(0[4-9]|1[0-6])\$[./A-Za-z0-9]{53}")
BCRYPT_MAX_BYTES = 72


class Edition(StrEnum):
    V097 = "0.9.7"
    V1X = "1.x"
    DS = "ds"
    NB = "nb"


class LogdHasher(hashers.BasePasswordHasher):
    """Stores `algorithm$inner hash`, and tries each secret that LoGD might have hashed."""

    algorithm: str
    old_form: re.Pattern[str]

    def secrets(self, password: str) -> Iterator[bytes]:
        raise NotImplementedError

    def adopt(self, old_hash: str) -> str:
        """Return what to store here for a hash from LoGD's accounts table."""
        raise NotImplementedError

    def was_made_from(self, old_hash: str, inner: str) -> bool:
        raise NotImplementedError

    def matches(self, secret: bytes, inner: str) -> bool:
        raise NotImplementedError

    def lookalikes(self) -> set[str]:
        """Return the other algorithms that take the same form of hash."""
        alike = (h for group in HASHERS.values() for h in group if h.old_form == self.old_form)
        return {hasher.algorithm for hasher in alike} - {self.algorithm}

    def verify(self, password: str, encoded: str) -> bool:
        inner = encoded.partition("$")[2]
        return any(self.matches(secret, inner) for secret in dict.fromkeys(self.secrets(password)))

    def safe_summary(self, encoded: str) -> dict[Any, Any]:
        return {
            gettext_noop("algorithm"): self.algorithm,
            gettext_noop("hash"): hashers.mask_hash(encoded.partition("$")[2]),
        }


class _WrappedMD5(LogdHasher):
    """Stores an MD5 hash inside Django's default hash, since bare MD5 is quick to crack."""

    old_form = MD5

    def adopt(self, old_hash: str) -> str:
        return f"{self.algorithm}${hashers.make_password(old_hash.lower())}"

    def was_made_from(self, old_hash: str, inner: str) -> bool:
        return hashers.identify_hasher(inner).verify(old_hash.lower(), inner)

    def matches(self, secret: bytes, inner: str) -> bool:
        return self.was_made_from(md5(secret).decode(), inner)


class _Bcrypt(LogdHasher):
    old_form = BCRYPT

    def adopt(self, old_hash: str) -> str:
        return f"{self.algorithm}${old_hash}"

    def was_made_from(self, old_hash: str, inner: str) -> bool:
        return old_hash == inner

    def matches(self, secret: bytes, inner: str) -> bool:
        try:
            # PHP drops the excess silently, where the bcrypt package refuses it.
            return bcrypt.checkpw(secret[:BCRYPT_MAX_BYTES], inner.encode())
        except ValueError:  # a damaged salt
            return False


class MD5Hasher(_WrappedMD5):
    algorithm = "logd_md5"

    def secrets(self, password: str) -> Iterator[bytes]:
        yield from _as_posted(password)
        yield from _as_posted(_add_slashes(password))  # set on the profile page


class DoubleMD5Hasher(_WrappedMD5):
    algorithm = "logd_md5_md5"

    def secrets(self, password: str) -> Iterator[bytes]:
        # The login page's script hashes the low byte of each UTF-16 unit.
        yield md5(password.encode("utf-16-le", "surrogatepass")[::2])
        yield from map(md5, _as_posted(password))  # set by an admin, or without JavaScript


class BcryptMD5Hasher(_Bcrypt):
    algorithm = "logd_bcrypt_md5"

    def secrets(self, password: str) -> Iterator[bytes]:
        # ds itself also takes the bare MD5 as a password. We don't.
        yield from map(md5, _as_posted(password))
        yield from map(md5, _as_posted(_add_slashes(password)))  # set at sign-up
        yield md5(_utf8(_utf8(password).decode("latin-1")))  # encoded twice


class BcryptHasher(_Bcrypt):
    algorithm = "logd_bcrypt"

    def secrets(self, password: str) -> Iterator[bytes]:
        yield from _as_posted(password)
        yield from _as_posted(_strip_slashes(password))  # set by the installer, or at a login


HASHERS: dict[Edition, list[LogdHasher]] = {
    Edition.V097: [MD5Hasher()],
    Edition.V1X: [DoubleMD5Hasher()],
    Edition.DS: [BcryptMD5Hasher()],
    Edition.NB: [BcryptHasher(), DoubleMD5Hasher()],
}


def hasher_for(old_hash: str, edition: Edition) -> LogdHasher | None:
    """Return the hasher that takes over a hash, or None if the edition cannot have made it."""
    return next((h for h in HASHERS[edition] if h.old_form.fullmatch(old_hash)), None)


def _as_posted(password: str) -> list[bytes]:
    """Return the bytes that a browser sends from a Latin-1 page, and from a UTF-8 page."""
    return [password.encode("cp1252", "xmlcharrefreplace"), _utf8(password)]


def _utf8(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def md5(secret: bytes) -> bytes:
    return hashlib.md5(secret).hexdigest().encode()


def _add_slashes(text: str) -> str:
    return re.sub(r"""['"\\]""", r"\\\g<0>", text)


def _strip_slashes(text: str) -> str:
    return re.sub(r"\\(.?)", r"\1", text)
