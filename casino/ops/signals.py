"""How the site's commands reach the games."""

from django.dispatch import Signal

# A receiver returns each mismatch in its books, in words, and may add lines to `notes`.
audited = Signal()
# The database went back in time. A receiver refunds what was open, inside one transaction.
restored = Signal()
