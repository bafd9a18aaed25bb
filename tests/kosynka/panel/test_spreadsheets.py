import pytest

from kosynka.panel.spreadsheets import cell


@pytest.mark.databaseless
def test_text_stays_text():
    formulas = ["=1", "+1", "-1", "@A1", " =1", "\t1", "\rx", "=1\n2", "＝1"]
    for text in [*formulas, "007", "1e5", "1-2", "1.5", "March1", "1-мая", "TRUE"]:
        assert cell(text) == f"'{text}"
    for text in ["", "won", "masha1", "Маша1", "may", "mark1", "1st", "a=1", "guest-2e3"]:
        assert cell(text) == text


@pytest.mark.databaseless
def test_a_display_name_stays_text():
    for text in ["12:30", "1/2", "50%", "$5", "(5)", "1,5", "1 мая", "May 1, 2026", "5 pm", "#N/A"]:
        assert cell(text) == f"'{text}"
    for text in ["Иван Петров", "Маша🌸", "Анна-Мария", "Петров, Иван", "007 агент", "#1 fan"]:
        assert cell(text) == text


@pytest.mark.databaseless
def test_no_formula_appears_when_a_file_is_split_at_the_other_separator():
    assert [cell(text) for text in ("a;=1", "a, @b", 'a;"+1')] == ["a;'=1", "a,' @b", "a;'\"+1"]
