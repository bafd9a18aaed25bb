import pytest

from kosynka.panel.spreadsheets import cell


@pytest.mark.databaseless
def test_text_stays_text():
    formulas = ["=1", "+1", "-1", "@A1", " =1", "\t1", "\rx", "=1\n2", "＝1"]
    for text in [*formulas, "007", "1e5", "1-2", "1.5", "March1", "1-мая", "TRUE"]:
        assert cell(text) == f"'{text}"
    for text in ["", "won", "masha1", "Маша1", "may", "mark1", "1st", "a=1", "guest-2e3"]:
        assert cell(text) == text
