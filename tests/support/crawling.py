"""Finds a site's forms by following its links, and fills them in plausibly."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urljoin, urlsplit

from tests.support.players import PASSWORD

PLAUSIBLE = {"password": PASSWORD, "number": "1", "url": "http://127.0.0.1/", "text": "Wort"}


@dataclass
class Form:
    """A link with a query counts as one. Each field has the values that a visitor might send."""

    method: str
    address: str
    fields: dict[str, list[str]] = field(default_factory=dict)
    buttons: list[dict[str, str]] = field(default_factory=list)

    @property
    def path(self):
        return urlsplit(self.address).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.address).query))

    @property
    def kind(self):
        names = sorted({*self.query, *self.fields})
        return re.sub(r"\d+", "1", f"{self.method} {self.path} {self.query.get('op')} {names}")


class _Reader(HTMLParser):
    def __init__(self, address):
        super().__init__()
        self.address, self.found, self.form, self.open = address, [], None, None

    def handle_starttag(self, tag, attributes):
        attrs = {name: value or "" for name, value in attributes}
        name, value, kind = attrs.get("name"), attrs.get("value", ""), attrs.get("type", "text")
        if tag == "a" and "href" in attrs:
            self.found.append(Form("get", urljoin(self.address, attrs["href"])))
        elif tag == "form":
            action = urljoin(self.address, attrs.get("action", ""))
            self.form = Form(attrs.get("method", "get").lower(), action)
            self.found.append(self.form)
        elif not self.form or "__prefix__" in (name or ""):
            return
        elif "formaction" in attrs:
            action = urljoin(self.address, attrs["formaction"])
            self.found.append(Form(self.form.method, action, self.form.fields))
        elif tag == "option" and self.open:
            self._offer(self.open, value, "selected" in attrs)
        elif name and (tag == "button" or kind == "submit"):
            self.form.buttons.append({name: value})
        elif name and tag in ("select", "textarea"):
            self.open, self.form.fields[name] = name, [""]
        elif name and kind in ("radio", "checkbox"):
            self._offer(name, value or "on", "checked" in attrs)
        elif name and tag == "input":
            guess = PLAUSIBLE.get(kind, "") if "required" in attrs else ""
            self.form.fields[name] = [value or guess]

    def handle_data(self, data):
        if self.lasttag == "textarea" and self.open:
            self.form.fields[self.open][0] += data.strip()

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None
        if tag == "form":
            self.form = None

    def _offer(self, name, value, is_chosen):
        values = self.form.fields.setdefault(name, [""])
        values.insert(0 if is_chosen else len(values), value)


def forms_in(html, address):
    reader = _Reader(address)
    reader.feed(html)
    return [form for form in reader.found if not any(urlsplit(form.address)[:2])]


def crawl(client, *starts):
    """One form of each kind, from every page that links lead to."""
    waiting, found = [Form("get", start) for start in starts], {}
    while waiting:
        form = waiting.pop(0)
        if form.kind not in found:
            found[form.kind] = form
            if form.method == "get":
                page = client.get(form.address, follow=True)
                assert page.status_code < 500, form.address
                if page["Content-Type"].startswith("text/html"):
                    waiting += forms_in(page.text, page.wsgi_request.get_full_path())
    return [form for form in found.values() if form.fields or form.query]
