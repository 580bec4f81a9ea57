"""A bug at the desk leaves its traceback in the log, and not on the page."""

from grader.cli.bug_log import logging_bugs


def test_a_bug_at_the_desk_is_logged(kim, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("click.get_app_dir", lambda _: tmp_path / "app")
    app = kim.client.application
    app.testing = False
    app.view_functions = dict.fromkeys(app.view_functions, lambda **_: 1 / 0)
    with logging_bugs():
        page, answer = kim.get("/rubric"), kim.post("/decide")
    assert page.status_code == 500
    assert "A bug in mazegrade" in page.text
    assert "A bug in mazegrade" in answer["error"]
    log = tmp_path / "app/log/bugs.log"
    [line] = capsys.readouterr().err.splitlines()
    assert line.endswith(str(log))
    assert "ZeroDivisionError" in log.read_text()
