"""A small project that hosts Würfelkrieg. docs/your-project.md explains it."""

import os

from django.core.management import execute_from_command_line

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tavern.settings")
execute_from_command_line()
