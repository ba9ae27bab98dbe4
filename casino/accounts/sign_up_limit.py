"""The limit on sign-ups. It is counted in the database, so it holds across workers and hosts."""

from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from casino.http.proxy import visitor_address
from casino.models import SignUpCount


def count_sign_up(request: HttpRequest) -> None:
    """Count a sign-up from the visitor's address. Raise ValidationError if it is one too many."""
    if not settings.SIGN_UPS_PER_HOUR:
        return
    hour = timezone.now().replace(minute=0, second=0, microsecond=0)
    # The hour before stays, for a host whose clock is behind.
    SignUpCount.objects.filter(hour__lt=hour - timedelta(hours=1)).delete()
    digest = salted_hmac(__name__, visitor_address(request) or "", algorithm="sha256").hexdigest()
    row, _created = SignUpCount.objects.get_or_create(hour=hour, address_digest=digest)
    with_room = SignUpCount.objects.filter(pk=row.pk, count__lt=settings.SIGN_UPS_PER_HOUR)
    if not with_room.update(count=F("count") + 1):
        raise ValidationError(
            _("Too many players have signed up from your address. Try again in an hour.")
        )
