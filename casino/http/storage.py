from django.urls import get_script_prefix
from whitenoise.storage import CompressedStaticFilesStorage


class MountedStaticFiles(CompressedStaticFilesStorage):  # type: ignore[misc]
    """Static URLs that follow each request's SCRIPT_NAME; Django would keep the first it saw."""

    def url(self, name: str) -> str:
        path: str = super().url(name)
        return get_script_prefix() + path.removeprefix("/")
