from casino.bridge.admin import identities, servers  # noqa: F401
