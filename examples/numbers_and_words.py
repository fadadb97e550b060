def is_palindrome(text: str) -> bool:
    """Tell whether text reads the same backwards, ignoring case.

    >>> is_palindrome("Level")
    True
    >>> is_palindrome("draft")
    False
    """
    pass


def occurrences(text: str, part: str) -> int:
    """Count how often part occurs in text.

    >>> occurrences("banana", "ana")
    2
    >>> occurrences("banana", "x")
    0
    """
    pass


def median(values: list[float]) -> float:
    """Return the middle value, or the mean of the two middle values."""
    raise NotImplementedError


def word_counts(text: str) -> dict[str, int]:
    """Count each word.

    >>> word_counts("to be or not to be")
    {'to': 2, 'be': 2, 'or': 1, 'not': 1}
    """
    counts: dict[str, int] = {}
    # TODO: add one to counts for each word in text
    return counts
