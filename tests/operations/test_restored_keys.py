"""A restore does not bring back a linked server's revoked key."""

import shutil

from tests.operations.test_backups import query, succeed

SERVERS = "SELECT name, key, is_active FROM bridge_server ORDER BY id"
LINK = "from casino.bridge.linking import link; [link(n, 'http://localhost', '') for n in 'ABCD']"


def test_keys_and_switches_carry_over_or_else_the_servers_are_named(install, live):
    succeed(install, "shell", "-c", LINK)
    succeed(install, "backup", "monday")
    a, b, c, d = query(live, SERVERS)
    query(live, "UPDATE bridge_server SET key = 'renewed' WHERE name = 'A'")
    query(live, "UPDATE bridge_server SET is_active = 0, name = 'Burg' WHERE name = 'B'")
    query(live, "DELETE FROM bridge_server WHERE name = 'D'")

    assert "switched on: D\n" in succeed(install, "restore", "monday")
    assert query(live, SERVERS) == [("A", "renewed", 1), ("B", b[1], 0), c, ("D", d[1], 0)]

    shutil.rmtree(install.data_dir)
    install.data_dir.mkdir()
    live.write_bytes(b"no database" * 1000)
    assert "switched on: A, B, C, D\n" in succeed(install, "restore", "monday")
    assert query(live, SERVERS) == [a, b, c, d]
