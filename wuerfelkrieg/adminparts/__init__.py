"""What admin pages are built from. Any app may use these."""
