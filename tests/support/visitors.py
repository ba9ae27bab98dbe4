"""A visitor over real HTTP: a browser without JavaScript."""

from dataclasses import dataclass
from email.message import Message
from html.parser import HTMLParser
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener

from tests.support.players import PASSWORD


@dataclass
class Page:
    url: str
    status: int
    headers: Message
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def gold(self):
        return int(self.attributes("data-gold")[0])

    @property
    def tags(self):
        """Each start tag as (name, attributes), in order."""
        found, parser = [], HTMLParser()
        parser.handle_starttag = lambda name, attributes: found.append((name, dict(attributes)))
        parser.feed(self.text)
        return found

    def attributes(self, name):
        return [attributes[name] for _, attributes in self.tags if name in attributes]

    def form_with(self, name, value=None):
        """The address and hidden fields of the first form with such a field or button."""
        forms = []
        for tag, attributes in self.tags:
            if tag == "form":
                forms.append((urljoin(self.url, attributes.get("action", "")), {}, []))
            elif tag in ("input", "button") and forms and "name" in attributes:
                _, hidden, controls = forms[-1]
                controls.append((attributes["name"], attributes.get("value")))
                if attributes.get("type") == "hidden":
                    hidden[attributes["name"]] = attributes.get("value", "")
        for address, hidden, controls in forms:
            if any(name == found and value in (None, has) for found, has in controls):
                return address, hidden
        return None


class Visitor:
    def __init__(self, url, headers=None, tls=None):
        self.url, self.headers = url.rstrip("/") + "/", headers or {}
        cookies = HTTPCookieProcessor()
        self.cookies = cookies.cookiejar
        self.opener = build_opener(ProxyHandler({}), HTTPSHandler(context=tls), cookies)

    def get(self, address, **headers):
        return self.open(address, None, headers)

    def post(self, address, fields, **headers):
        return self.open(address, urlencode(fields, doseq=True).encode(), headers)

    def open(self, address, body, headers):
        request = Request(urljoin(self.url, address), body, self.headers | headers)
        try:
            reply = self.opener.open(request, timeout=60)
        except HTTPError as error:
            reply = error
        with reply:
            return Page(reply.url, reply.status, reply.headers, reply.read())

    def submit(self, page, **fields):
        address, hidden = page.form_with(next(iter(fields)))
        return self.post(address, hidden | fields, Referer=page.url)

    def sign_up(self, name, password=PASSWORD):
        return self.submit(self.get("create.php"), username=name, password=password)

    def log_in(self, name, password=PASSWORD):
        return self.submit(self.get("login.php"), username=name, password=password)
