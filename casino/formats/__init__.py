"""Dates and numbers where Django's own for a language will not do."""
