"""What import-linter's contracts in pyproject.toml cannot say."""

from tests.support.installs import ROOT


def test_the_site_has_at_most_twelve_loose_files():
    assert len(list(ROOT.glob("casino/*.py"))) <= 12
