"""Somebody else's pages around the game, on the live server. This module is their URLconf."""

from pathlib import Path

import pytest
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import include, path
from django.views.static import serve

from casino.http import content_security
from tests.support.programs import missing

PACKAGES = Path(__file__).parents[1] / "node_modules"
LIBRARIES = {
    "htmx 2": "htmx2/dist/htmx.js",
    "htmx 4": "htmx4/dist/htmx.js",
    "Turbo": "@hotwired/turbo/dist/turbo.es2017-umd.js",
}
STYLESHEETS = {
    "Bootstrap": "bootstrap/dist/css/bootstrap.css",
    "Tailwind": "tailwindcss/preflight.css",
}
GAME = "/games/wuerfelkrieg.php"
STYLES = "body { font-family: sans-serif } h2 { font-family: cursive }"
LAYOUT = """<!DOCTYPE html>
<html lang="en">
  <head>
    <title>A host</title>
    <meta name="viewport" content="width=device-width">
    <link rel="icon" href="data:,">
    <link rel="stylesheet" href="/host.css">
    <!-- library -->
  </head>
  <body hx-boost="true" hx-boost:inherited="true">
    <header>
      <a href="/home/">Home</a> <a href="/games/wuerfelkrieg.php">Play</a>
      <input type="checkbox" aria-label="Dark">
    </header>
    <main>{% block content %}<h2>Welcome</h2>{% endblock %}</main>
    <footer>
      <form method="post" action="/logout.php">{% csrf_token %}
        <button style="width: 100%; height: 3em">Log out</button>
      </form>
    </footer>
  </body>
</html>"""

urlpatterns = [
    path("games/", include("wuerfelkrieg.urls")),
    path("home/", render, {"template_name": "wuerfelkrieg/base.html"}),
    path("host.css", lambda request: HttpResponse(STYLES, content_type="text/css")),
    path("packages/<path:path>", serve, {"document_root": PACKAGES}),
    path("", include("casino.urls")),
]


@pytest.fixture
def move_to_foreign_host(settings, tmp_path, monkeypatch):
    def move(library=None):
        file = (LIBRARIES | STYLESHEETS).get(library, "")
        if file and not (PACKAGES / file).exists():
            missing(f"{library} (npm ci --prefix tests)")
        tag = f'<script src="/packages/{file}"></script>' if file else ""
        if library in STYLESHEETS:
            tag = f'<link rel="stylesheet" href="/packages/{file}">'
        (tmp_path / "wuerfelkrieg").mkdir()
        (tmp_path / "wuerfelkrieg/base.html").write_text(LAYOUT.replace("<!-- library -->", tag))
        engine = settings.TEMPLATES[0]
        settings.TEMPLATES = [{**engine, "DIRS": [tmp_path, *engine["DIRS"]]}]
        settings.ROOT_URLCONF = __name__
        # The libraries bring styles of their own.
        monkeypatch.setattr(content_security, "POLICY", "default-src 'self' 'unsafe-inline' data:")

    return move
