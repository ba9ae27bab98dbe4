from django.db.migrations.loader import MigrationLoader


def unknown_migration(loader: MigrationLoader) -> str | None:
    """Name an applied migration that this program lacks: the sign of a newer version."""
    known = {*loader.disk_migrations}.union(*(m.replaces for m in loader.disk_migrations.values()))
    unknown = set(loader.applied_migrations) - known
    return ".".join(min(unknown)) if unknown else None
