from pathlib import Path

import dj_database_url

# For trying out on your own computer only.
SECRET_KEY = "an example keeps no secrets"
DEBUG = True

INSTALLED_APPS = [
    "tavern",  # before the game, so that its wuerfelkrieg/base.html is found first
    "wuerfelkrieg",
    "wuerfelkrieg.records",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
WUERFELKRIEG_GOLD_FIELD = "coins"
WUERFELKRIEG_RETURN_TO = "/tavern/"

# Nothing below is there for the game.

AUTH_USER_MODEL = "tavern.Guest"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "tavern"
ROOT_URLCONF = "tavern.urls"
STATIC_URL = "static/"

SQLITE = f"sqlite:///{Path(__file__).parent.parent / 'db.sqlite3'}?transaction_mode=IMMEDIATE"
DATABASES = {"default": {**dj_database_url.config(default=SQLITE), "ATOMIC_REQUESTS": True}}

MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
