"""Every setting. Those that an operator may change come from the environment."""

import re
from datetime import timedelta
from pathlib import Path

from django.utils.functional import SimpleLazyObject

from casino.config import database, environment

PACKAGE_DIR = Path(__file__).resolve().parent
# The wheel carries the templates inside the package; a checkout has them beside it.
CHECKOUT_DIR = None if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_dir("CASINO_DATA_DIR", CHECKOUT_DIR)

SECRET_KEY = environment.secret_key("CASINO_SECRET_KEY", DATA_DIR / "secret_key")
DEBUG = environment.switch("CASINO_DEBUG")

INSTALLED_APPS = [
    "casino",
    "casino.accounts",
    "casino.places",
    "casino.bridge",
    "casino.ops",
    "casino.dicehall",
    "wuerfelkrieg",
    "wuerfelkrieg.records",
    "marias",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
]

MIDDLEWARE = [
    # First, so that no error page is drawn in the language of the thread's last visitor.
    "casino.http.language.chosen_language",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "casino.http.content_security.strict_policy",
    "casino.http.gate.refuse_unfit_requests",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "casino.urls"
WSGI_APPLICATION = "casino.wsgi.application"
# WSGI middleware that `serve` runs before a request waits for a thread.
BEFORE_LANES = "casino.bridge.turns.Turns"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [(CHECKOUT_DIR or PACKAGE_DIR) / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# Database

DATABASES = {
    "default": database.tuned(environment.database("DATABASE_URL", DATA_DIR / "casino.sqlite3"))
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Accounts

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "casino.accounts.backends.PlayerBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
    # An imported player's password, until their first login.
    "casino.logd.passwords.MD5Hasher",
    "casino.logd.passwords.DoubleMD5Hasher",
    "casino.logd.passwords.BcryptMD5Hasher",
    "casino.logd.passwords.BcryptHasher",
]
SESSION_ENGINE = "casino.accounts.sessions"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_HANDLER = "casino.accounts.login_locks.Handler"
AXES_CLIENT_IP_CALLABLE = "casino.http.proxy.visitor_address"
AXES_USERNAME_CALLABLE = "casino.accounts.login_locks.throttled_name"
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_SENSITIVE_PARAMETERS = [
    *("username", "ip_address"),
    *("password_again", "old_password", "new_password1", "new_password2"),
]
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False
# A lock is lifted on the player's own admin page.
AXES_ENABLE_ADMIN = False

# The game

WUERFELKRIEG_PURSE = "casino.dicehall.purses.LedgerPurse"
WUERFELKRIEG_RETURN_TO = "casino.php"

# Security

PUBLIC_URL = environment.public_url("CASINO_PUBLIC_URL")
TRUSTED_PROXIES = environment.networks("CASINO_TRUSTED_PROXIES")
# Without a public address, only this machine reaches the sign-up form.
PUBLIC_SIGN_UPS = 10
SIGN_UPS_PER_HOUR = environment.whole_number(
    "CASINO_SIGN_UPS_PER_HOUR", PUBLIC_SIGN_UPS if PUBLIC_URL else 0
)
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
MOUNT_PATH = PUBLIC_URL.path if PUBLIC_URL else ""
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]

if PUBLIC_URL:
    if DEBUG:
        raise environment.BadSetting("CASINO_DEBUG", "it would show secrets at CASINO_PUBLIC_URL.")
    ALLOWED_HOSTS.append(PUBLIC_URL.host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL.origin]
    SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = LANGUAGE_COOKIE_PATH = MOUNT_PATH or "/"

if PUBLIC_URL and PUBLIC_URL.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.host_and_port
    # A monitor and a linked server, which signs its requests, call over loopback.
    SECURE_REDIRECT_EXEMPT = [rf"^{re.escape(f'{MOUNT_PATH}/'[1:])}(healthz$|bridge/)"]
    MIDDLEWARE.insert(1, "casino.http.proxy.explain_redirect_loop")
    # HSTS forces HTTPS on a whole host name, which under a sub-path we may share with an old LoGD
    # server. So it is not sent there, nor for subdomains, though these three checks ask for it.
    SECURE_HSTS_SECONDS = 0 if MOUNT_PATH else 365 * 24 * 60 * 60
    SILENCED_SYSTEM_CHECKS = ["security.W004", "security.W005", "security.W021"]

# Logs

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "casino.config.logs.Formatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Not a line for each page that was not found, or each mistyped password.
        "django.request": {"level": "ERROR"},
        "axes": {"level": "ERROR"},
    },
}

# Language and time

LANGUAGE_CODE = "de"
LANGUAGES = [("de", "Deutsch"), ("en", "English"), ("cs", "Čeština")]
# Texts that no source file of ours holds, so `makemessages` leaves these catalogues alone.
LOCALE_PATHS = [PACKAGE_DIR / "extra_locale"]
FORMAT_MODULE_PATH = "casino.formats"
BROWSER_LANGUAGE_PATHS = ["marias/"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = environment.time_zone("CASINO_TIME_ZONE", "Europe/Berlin")

# Static files

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "casino.http.storage.MountedStaticFiles"}}
# Lazy, because `serve` collects and compresses the files after it has read the settings.
WHITENOISE_USE_FINDERS = SimpleLazyObject(lambda: DEBUG or not any(STATIC_ROOT.glob("*")))
