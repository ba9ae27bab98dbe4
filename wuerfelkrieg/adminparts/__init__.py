"""Form fields, lists and base classes for admin pages. Any app may use these."""
