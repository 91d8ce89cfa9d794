import pytest

from mlcore.limits import blocks, check_size


def test_the_limit_itself_is_allowed():
    check_size("the size", 1000, 1000)
    with pytest.raises(ValueError, match="the size would be 1,001, and the limit is 1,000; halve"):
        check_size("the size", 1001, 1000, "halve it")


@pytest.mark.parametrize(
    ("count", "width", "sizes"), [(7, 3, [3, 3, 1]), (2, 99, [1, 1]), (4, 1, [4]), (0, 1, [])]
)
def test_blocks_cover_every_item_once(count, width, sizes):
    parts = blocks(count, width, 10)
    assert [part.stop - part.start for part in parts] == sizes
    assert [n for part in parts for n in range(count)[part]] == list(range(count))
