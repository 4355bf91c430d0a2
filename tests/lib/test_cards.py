from unittest import mock

from bs4 import BeautifulSoup

from neurona.display import cards

TAGS = "<img src=x onerror=alert(1)> $color"


def render_card(*arguments, **options):
    with mock.patch.object(cards, "publish_output") as publish:
        cards.show_card(*arguments, **options)
    text, rich = publish.call_args.args
    return text, BeautifulSoup(rich["text/html"], "html.parser")


def test_every_field_stays_text():
    _, document = render_card("wrong", TAGS, f"`{TAGS}`", [(TAGS, TAGS)], footer=TAGS)
    assert document.find("img") is None
    assert document.get_text().count(TAGS) == 5


def test_backticks_set_code_but_not_in_evidence():
    _, document = render_card("hint", "title", "use `2h`", [("label", "`x`")])
    assert [code.get_text() for code in document("code")] == ["2h"]


def test_a_picture_replaces_evidence_only_where_it_can_be_seen():
    details = [("In", "x = 1"), ("Out", "[7, 8]")]
    text, document = render_card(
        "wrong", "Title", "Why", details, picture="<hr>", replaced_labels=["Out"]
    )
    assert document.hr and "x = 1" in document.get_text() and "[7, 8]" not in document.get_text()
    assert text == "Title\nWhy\nIn:\n    x = 1\nOut:\n    [7, 8]"


def test_outside_a_notebook_a_card_is_printed(capsys):
    with mock.patch.object(cards, "is_in_notebook", return_value=False):
        cards.show_card("right", "Title", "Why", footer="Next")
    assert capsys.readouterr().out == "Title\nWhy\nNext\n"
