from django.utils.formats import get_format


def grouped(number: int) -> str:
    """A whole number as the reader's language prints it; four digits still read best unbroken."""
    if abs(number) < 10_000:
        return str(number)
    return f"{number:,}".replace(",", get_format("THOUSAND_SEPARATOR"))
