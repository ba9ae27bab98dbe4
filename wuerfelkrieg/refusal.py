class Refusal(Exception):
    """An action was not carried out and changed nothing. Its text tells the user why."""
