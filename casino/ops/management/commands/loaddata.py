from typing import Any

from django.core.management.commands import loaddata


class Command(loaddata.Command):
    def handle(self, *fixtures: Any, **options: Any) -> None:
        self.stderr.write(
            "loaddata only adds rows, so shipped tables and navs that you deleted will be back."
            " To change the database, use move_from_sqlite."
        )
        super().handle(*fixtures, **options)
