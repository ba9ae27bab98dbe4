"""The apps and middleware of `startproject`, with the product's database settings but
without its write queue.
"""

import os
from pathlib import Path

from casino.config.database import SQLITE, tuned

SECRET_KEY = "for a throwaway server on loopback"
ALLOWED_HOSTS = ["127.0.0.1"]
ROOT_URLCONF = "benchmarks.baseline.urls"
WSGI_APPLICATION = "benchmarks.baseline.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "benchmarks.baseline",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

_file = Path(os.environ["CASINO_DATA_DIR"]) / "baseline.sqlite3"
DATABASES = {"default": tuned({"ENGINE": SQLITE, "NAME": _file}) | {"ENGINE": SQLITE}}
