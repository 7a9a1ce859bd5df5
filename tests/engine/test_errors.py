from companion.engine.errors import CompanionError


def test_an_error_in_a_traceback_shows_its_particulars():
    assert "/media/stick" in str(CompanionError("pack.exists", file="/media/stick"))
