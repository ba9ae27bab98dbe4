from unittest import mock

import pytest
from django.core.exceptions import ValidationError

from marias.forms.fields import Text, WholeNumber
from marias.forms.players import PlayersForm
from marias.forms.terms import TermsForm
from marias.terms import Terms

ACCENTS = "a" + "\u0301\u0316" * 50_000


@pytest.mark.parametrize("make", [PlayersForm, lambda data: TermsForm(data, terms=Terms())])
def test_a_long_run_of_accents_is_refused_before_it_is_normalised(make):
    empty = make(None)
    form = make({field.html_name: ACCENTS for field in empty})
    with mock.patch("unicodedata.normalize", side_effect=AssertionError):
        assert set(form.errors) == set(empty.fields)


@pytest.mark.parametrize("typed", ["1000", "1.000", "1,000", "1 000", "1\u00a0000"])
def test_a_grouped_number_is_read_as_meant(typed):
    assert WholeNumber(0, 5000).clean(typed) == 1000


@pytest.mark.parametrize("typed", ["1,5", "1e3", "-1", "5001", "9" * 30])
def test_any_other_number_is_refused_with_its_range(typed):
    with pytest.raises(ValidationError, match="from 0 to 5000"):
        WholeNumber(0, 5000).clean(typed)


@pytest.mark.parametrize("typed", ["Ja\0na", "\ud800", "\u200b", "\x1b[2J"])
def test_text_that_cannot_be_shown_is_refused(typed):
    with pytest.raises(ValidationError, match="cannot be shown"):
        Text().clean(typed)
