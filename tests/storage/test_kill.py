from tests.support.kills import kill_repeatedly


def test_a_kill_loses_no_acknowledged_command(tmp_path):
    kill_repeatedly(tmp_path, 8)  # which asserts after each
