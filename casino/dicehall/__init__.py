"""The game on this site: its purse, and where its tables stand."""
