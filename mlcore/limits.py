"""Keep memory bounded: refuse a job that is too large, and do a long one in parts."""

MAX_CELLS = 50_000_000  # numbers in one array, which take 400 MB


def check_size(what: str, size: int, most: int = MAX_CELLS, advice: str = "use less data") -> None:
    if size > most:
        raise ValueError(f"{what} would be {size:,}, and the limit is {most:,}; {advice}")


def blocks(count: int, width: int, most: int) -> list[slice]:
    """Parts of `count` items with `width` numbers each, so that a part has about `most` numbers."""
    size = max(1, most // width)
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]
