"""How colours, navs, numbers, addresses, charts and CSV are written. Any app may use these."""
