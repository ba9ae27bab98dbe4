"""A form may come back late, twice, or in the address of a page that has kept its answers."""

from urllib.parse import urlencode
from uuid import UUID, uuid4

from django.core.exceptions import BadRequest
from django.http import HttpRequest

from marias.stamps import stamp

LONGEST_WAY_BACK = 1800  # Django's login follows no address over 2,048 characters


class Sending:
    """How a form arrived. `facts` are what it is drawn from: once they change, it is stale.

    Only a POST writes. With `preview`, the answers are merely priced.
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


def way_back(request: HttpRequest) -> str:
    """The address at which this request's form opens with its answers."""
    if "seen" not in request.POST:
        return request.get_full_path()
    answers = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if value and name != "csrfmiddlewaretoken"
    ]
    address = f"{request.path}?{urlencode(answers, errors='replace')}"
    return address if len(address) <= LONGEST_WAY_BACK else request.path
