"""How the preflight reports trouble. .ci/run runs its real steps."""

import pytest

from preflight import Step, failure, main


@pytest.mark.parametrize(
    ("program", "cause"),
    [("import absent", "No module named 'absent'"), ("import os; os._exit(3)", "status 3")],
)
def test_a_failure_gets_its_cause_and_advice(program, cause, capsys):
    with pytest.raises(SystemExit, match=f"(?s)FAILED  second.*{cause}.*What to do: Mend it."):
        main([Step("first", "pass", ""), Step("second", program, "Mend it.")])
    assert capsys.readouterr().out == "ok      first\n"


def test_a_hang_is_a_failure():
    assert "not finished" in failure(Step("slow", "import time; time.sleep(60)", ""), seconds=0.2)
