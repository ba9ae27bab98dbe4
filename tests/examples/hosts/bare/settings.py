"""As little of Django as will do: its own user, no admin, messages, staticfiles or translations."""

from tavern.settings import DATABASES, SECRET_KEY, STATIC_URL  # noqa: F401

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "bare",
    "wuerfelkrieg",
]
WUERFELKRIEG_PURSE = "bare.purses.WalletPurse"
WUERFELKRIEG_RETURN_TO = "tavern"

LOGIN_URL = "/login/"
ROOT_URLCONF = "bare.urls"
USE_I18N = False
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
]
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}]
