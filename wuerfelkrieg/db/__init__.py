"""Database parts without models. Any app may use these."""
