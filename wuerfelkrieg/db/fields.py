from typing import TYPE_CHECKING, Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper

if TYPE_CHECKING:
    CharField = models.CharField[str, str]
else:
    CharField = models.CharField

BINARY_COLLATIONS = {"mysql": "utf8mb4_bin", "postgresql": "C"}


class ExactCharField(CharField):
    """A CharField that every database compares code point by code point.

    MariaDB would otherwise take Jörg for Jorg, and a prefix search could not use the index.
    """

    def db_parameters(self, connection: BaseDatabaseWrapper) -> Any:
        collation = BINARY_COLLATIONS.get(connection.vendor)
        return {**super().db_parameters(connection), "collation": collation}
