"""An older project: AutoField, mail addresses for names, no time zones, and no layout."""

from tavern.settings import *  # noqa: F403
from tavern.settings import INSTALLED_APPS

INSTALLED_APPS = ["plain", *INSTALLED_APPS[1:]]
AUTH_USER_MODEL = "plain.Member"
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
ROOT_URLCONF = "plain.urls"
LANGUAGE_CODE = "de"
USE_THOUSAND_SEPARATOR = True
USE_TZ = False
