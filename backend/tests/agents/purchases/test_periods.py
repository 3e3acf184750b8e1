from datetime import date

import pytest

from deskhand.agents.purchases.cues import cues_of
from deskhand.agents.purchases.periods import PeriodReader

TODAY = date(2026, 4, 10)


def read(text, language="en", today=TODAY):
    period = PeriodReader(text, cues_of(language), today).period()
    return period and f"{period.first or ''}..{period.last or ''}"


@pytest.mark.parametrize(
    ("english", "portuguese", "expected"),
    [
        ("may I see them", "todos", ".."),
        ("since January", "desde janeiro", "2026-01-01.."),
        ("since May", "a partir de maio", "2025-05-01.."),
        ("since the start of the year", "desde o início do ano", "2026-01-01.."),
        ("since April 2026", "desde abril de 2026", "2026-04-01.."),
        ("after March 5th", "depois de 5 de marco", "2026-03-06.."),
        ("before 2025", "antes de 2025", "..2024-12-31"),
        ("until Feb", "até fevereiro", "..2026-02-28"),
        ("between March and May", "entre março e maio", "2026-03-01..2026-05-31"),
        ("from November to February", "de novembro a fevereiro", "2025-11-01..2026-02-28"),
        ("from March to May 2024", "de março até maio de 2024", "2024-03-01..2024-05-31"),
        ("in March last year", "em março do ano passado", "2025-03-01..2025-03-31"),
        ("from last year", "do ano passado", "2025-01-01..2025-12-31"),
        ("last April", "em abril passado", "2025-04-01..2025-04-30"),
        ("last month", "no mês passado", "2026-03-01..2026-03-31"),
        ("this month", "neste mes", "2026-04-01..2026-04-10"),
        ("in the last 30 days", "nos últimos 30 dias", "2026-03-11..2026-04-10"),
        ("in the past 6 months", "nos ultimos 6 meses", "2025-10-10..2026-04-10"),
        ("on 3/2/2026", "em 02/03/2026", "2026-03-02..2026-03-02"),
        ("on February 30", "em 30 de fevereiro", None),
        ("in the last 9999 years", "nos últimos 9999 anos", None),
        ("in March and May", "em março e maio", None),
        ("between 2026 and 2024", "entre 2026 e 2024", None),
    ],
)
def test_a_period(english, portuguese, expected):
    assert (read(english), read(portuguese, "pt-BR")) == (expected, expected)


def test_since_a_month_that_has_just_begun_means_a_year_ago():
    assert read("since January", today=date(2027, 1, 15)) == "2026-01-01.."
    assert read("since January", today=date(2027, 1, 16)) == "2027-01-01.."
