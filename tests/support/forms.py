"""Reads a page's form as a browser would send it."""

from contextlib import suppress
from html.parser import HTMLParser

from django.contrib import admin
from django.urls import NoReverseMatch, reverse

ROWLESS = ("add", "changelist")


class _Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.select, self.textarea = {}, None, None

    def handle_starttag(self, tag, attributes):
        attrs = dict(attributes)
        name, kind = attrs.get("name"), attrs.get("type")
        if tag == "option" and self.select and "selected" in attrs:
            self.values[self.select].append(attrs["value"])
        if not name or "disabled" in attrs or "__prefix__" in name:
            return
        if tag == "select":
            self.select, self.values[name] = name, []
        elif tag == "textarea":
            self.textarea, self.values[name] = name, ""
        elif kind in ("checkbox", "radio"):
            if "checked" in attrs:
                self.values.setdefault(name, []).append(attrs.get("value", "on"))
        elif kind == "hidden" and name.startswith("initial-"):
            self.values.setdefault(name, []).append(attrs.get("value", ""))
        elif tag == "input" and kind != "submit":
            self.values[name] = attrs.get("value", "")

    def handle_endtag(self, tag):
        self.textarea = None
        if tag == "select":
            self.select = None

    def handle_data(self, data):
        if self.textarea:
            self.values[self.textarea] += data.removeprefix("\n")


def form_on(response):
    controls = _Controls()
    controls.feed(response.text)
    return controls.values


def submit(client, address, **changes):
    """Opens the form, changes some fields, and sends it. An empty list unticks a box."""
    return client.post(address, form_on(client.get(address)) | changes, follow=True)


def admin_pages(*views):
    """The address of each of these views, for every model that the admin has a row of."""
    for model in admin.site._registry:
        row = model._default_manager.order_by("pk").last()
        for view in views:
            if row is None and view not in ROWLESS:
                continue
            name = f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}"
            with suppress(NoReverseMatch):
                yield reverse(name, args=[] if view in ROWLESS else [row.pk])
