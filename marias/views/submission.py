"""Reads how a form arrived: to be saved or previewed, on time or after the sheet has changed."""

from urllib.parse import urlencode
from uuid import UUID, uuid4

from django.core.exceptions import BadRequest
from django.http import HttpRequest

from marias.stamps import stamp

LONGEST_ADDRESS = 1800  # Django's login follows no address over 2,048 characters


class Submission:
    """A request's form data, and whether it may be saved.

    `facts` are what the form is drawn from. If they have changed since, the form is stale and must
    ask again. Only a POST may write. A GET can carry answers too, to show them again, and with
    `preview` they are only priced.
    """

    def __init__(self, request: HttpRequest, *facts: object) -> None:
        is_post = request.method == "POST"
        sent = request.POST if is_post else request.GET
        self.data = sent if is_post or "seen" in sent or "preview" in sent else None
        self.seen = stamp(*facts)
        self.is_stale = sent.get("seen", self.seen) != self.seen
        self.is_preview = "preview" in sent
        self.is_unsaved = self.data is not None and not self.is_preview
        self.may_write = is_post and not self.is_preview and not self.is_stale
        try:
            self.key = UUID(sent["key"]) if "key" in sent else uuid4()
            self.last_arrival = int(sent["last_arrival"]) if "last_arrival" in sent else None
        except ValueError:
            raise BadRequest("The form's hidden fields are damaged.") from None


def address_with_answers(request: HttpRequest) -> str:
    """Return the address that reopens this request's form with its answers, as after a login."""
    if "seen" not in request.POST:
        return request.get_full_path()
    answers = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if value and name != "csrfmiddlewaretoken"
    ]
    address = f"{request.path}?{urlencode(answers, errors='replace')}"
    return address if len(address) <= LONGEST_ADDRESS else request.path
