from scripts.public_names import page
from tests import systems


def test_the_list_of_public_names_is_true():
    """Write the page again only for names that were added. One that has gone is a break."""
    listed = (systems.ROOT / "docs" / "public-names.md").read_text(encoding="utf-8")
    assert page().splitlines() == listed.splitlines()
