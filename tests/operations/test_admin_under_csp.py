"""The `page` fixture fails a test on any breach of the policy and any script error."""

import pytest
from django.contrib import admin
from django.urls import reverse

from casino.places.models import Place
from tests.support.browser import admit, expect
from tests.support.game import play_match


@pytest.fixture
def admin_page(page, admin_user):
    admit(page, admin_user)
    return page


def test_every_kind_of_admin_page_keeps_to_the_policy(admin_page, admin_user):
    play_match(admin_user)
    addresses = [reverse("admin:index"), reverse("admin:password_change")]
    for model, model_admin in admin.site._registry.items():
        row = model._default_manager.first()
        for route in model_admin.urls:
            kind = (route.name or "").rpartition("_")[2]
            if kind in ("changelist", "add"):
                addresses.append(reverse(f"admin:{route.name}"))
            elif row and kind in ("change", "history", "delete"):
                addresses.append(reverse(f"admin:{route.name}", args=[row.pk]))
    assert reverse("admin:wuerfelkrieg_match_changelist") in addresses
    for address in addresses:
        response = admin_page.goto(address)
        assert response.status in (200, 403), address
        assert "default-src 'self'" in response.headers["content-security-policy"]
        assert "unsafe" not in response.headers["content-security-policy"]


def test_the_admins_scripts_work_under_the_policy(admin_page):
    inn = Place.objects.get(slug="inn")
    admin_page.goto(reverse("admin:places_place_change", args=[inn.pk]))
    admin_page.click(".add-row a")
    admin_page.locator("tr.dynamic-navs [name$=-label]").last.fill("Zum Stall")
    admin_page.locator("tr.dynamic-navs [name$=-address]").last.fill("stables.php")
    admin_page.click("[name=_save]")
    expect(admin_page.locator(".messagelist .success")).to_be_visible()
    assert inn.navs.filter(label="Zum Stall").exists()
