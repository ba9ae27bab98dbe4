import subprocess

import pytest
from django.contrib.auth import hashers

from casino.accounts.models import Player
from casino.logd.passwords import Edition, hasher_for, md5
from tests.support.programs import require

PASSWORDS = ["geheim", "Würfel ß", ' it\'s "so"\\ ', "5 € für Jiří", "lang" * 20]
# What PHP stores for $p, which is UTF-8. $latin is $p as posted from a Latin-1 page, and $low is
# the low byte of each character.
SCHEMES = {
    "0.9.7 at sign-up": ("0.9.7", "md5($latin)"),
    "0.9.7 on the profile page": ("0.9.7", "md5(addslashes($latin))"),
    "0.9.7 converted to UTF-8": ("0.9.7", "strtoupper(md5($p))"),
    "1.x": ("1.x", "md5(md5($low))"),
    "1.x without JavaScript": ("1.x", "md5(md5($p))"),
    "ds": ("ds", "bcrypt(md5($p))"),
    "ds in Latin-1": ("ds", "bcrypt(md5($latin))"),
    "ds with slashes": ("ds", "bcrypt(md5(addslashes($p)))"),
    "nb": ("nb", "bcrypt($p)"),
    "nb at a login": ("nb", "bcrypt(stripslashes($p))"),
    "nb before a login": ("nb", "md5(md5($low))"),
}
SCRIPT = """
function bcrypt($text) { return password_hash($text, PASSWORD_BCRYPT, ['cost' => 4]); }
[$p, $latin, $low] = array_map('hex2bin', array_slice($argv, 1));
echo %s;
"""


def hashed_by_php(expression, password):
    latin = password.replace("ř", "&#345;").encode("cp1252")
    forms = [password.encode(), latin, bytes(ord(character) % 256 for character in password)]
    command = [require("php"), "-n", "-r", SCRIPT % expression, *(form.hex() for form in forms)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def adopted(old_hash, edition):
    return hasher_for(old_hash, Edition(edition)).adopt(old_hash)


@pytest.mark.slow
@pytest.mark.parametrize("password", PASSWORDS)
@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_hash_from_php_takes_its_password_and_nothing_else(scheme, password):
    edition, expression = SCHEMES[scheme]
    old_hash = hashed_by_php(expression, password)

    stored = adopted(old_hash, edition)

    assert hashers.check_password(password, stored)
    for wrong in ["", "x" + password, old_hash, stored, md5(password.encode()).decode()]:
        assert not hashers.check_password(wrong, stored)


def test_md5_is_wrapped_at_the_default_hashers_cost_and_fits_its_column(settings):
    settings.PASSWORD_HASHERS = settings.PASSWORD_HASHERS[1:]  # without the tests' quick one

    stored = adopted("0" * 32, "1.x")

    iterations = hashers.PBKDF2PasswordHasher.iterations
    assert stored.startswith(f"logd_md5_md5$pbkdf2_sha256${iterations}$")
    assert len(stored) <= Player._meta.get_field("password").max_length


def test_the_names_of_the_stored_forms_never_change():
    bcrypt = "$2y$04$" + "." * 53

    assert adopted("0" * 32, "0.9.7").startswith("logd_md5$")
    assert adopted(bcrypt, "ds") == "logd_bcrypt_md5$" + bcrypt
    assert adopted(bcrypt, "nb") == "logd_bcrypt$" + bcrypt


def test_a_damaged_bcrypt_salt_matches_nothing():
    assert not hashers.check_password("geheim", adopted("$2y$04$" + "z" * 53, "nb"))


def test_a_bcrypt_cost_that_would_stall_the_login_is_not_adopted():
    assert hasher_for("$2y$31$" + "." * 53, Edition.NB) is None


def test_the_summary_for_the_admin_masks_the_hash():
    stored = adopted("$2y$04$" + "." * 53, "nb")

    summary = hashers.identify_hasher(stored).safe_summary(stored)

    assert summary == {"algorithm": "logd_bcrypt", "hash": "$2y$04" + "*" * 54}
