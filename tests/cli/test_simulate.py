import json

import pytest

from companion.cli.main import main
from companion.reports.simulation.report import mean, share


def simulate(tmp_path, words):
    return main(["simulate", *words.split(), "--data", str(tmp_path)])


def test_a_seed_gives_the_same_report_and_a_house_rule_changes_it(tmp_path, capsys):
    reports = []
    for rules in ("kills_to_win=2", "kills_to_win=2", "kills_to_win=6"):
        assert simulate(tmp_path, f"zombies {rules} --games 6 --players 3 --json") == 0
        reports.append(json.loads(capsys.readouterr().out))
    short, same, long = reports
    assert short == same
    assert short["turns"]["high"] < long["turns"]["value"]
    assert sum(short[f"seat.{seat}"]["value"] for seat in (1, 2, 3)) == pytest.approx(1)
    assert (short["goal.kills"]["value"], short["unfinished"]["value"]) == (1, 0)


def test_the_report_speaks_spanish(tmp_path, capsys):
    assert simulate(tmp_path, "zoob --games 4 --lang es") == 0
    assert "Ganadas construyendo" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("zombis", "Did you mean “zombies”"),
        ("zoob hit_on=3", "“hit_on” won't do"),
        ("zoob Eva", "no house rule"),
        ("zoob --players 5", "from 2 to 4"),
        ("zoob map=off", "given twice"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, capsys, words, cause):
    assert simulate(tmp_path, words) == 1
    assert cause in capsys.readouterr().err


def test_the_intervals_match_worked_examples():
    assert share(8, 10) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert mean([2, 4, 6, 8]) == pytest.approx((5, 2.4697, 7.5303), abs=1e-4)
