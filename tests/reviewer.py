"""A reviewer at a desk that runs in the test's own process."""

import re
from contextlib import closing, contextmanager

from grader.review.app import create_app
from grader.review.desk import Desk
from grader.review.session import Session


class Reviewer:
    """Uses the app as its pages do: a form sends back what the last page could show."""

    def __init__(self, session):
        self.desk, self.sight = session.desk, session.desk.sight
        app = create_app(session, "secret", 8000)
        app.testing = True
        self.client = app.test_client()

    def get(self, path, /, **query):
        answer = self.client.get(path, base_url="http://localhost:8000", query_string={"token": "secret", **query})
        if sight := re.search(rb'data-sight="(.*?)"', answer.data):
            self.sight = sight[1].decode()
        return answer

    def post(self, path, **fields):
        place = {"base_url": "http://localhost:8000", "headers": {"Origin": "http://localhost:8000"}}
        return self.client.post(f"{path}?token=secret", data={"sight": self.sight, **fields}, **place).json

    def save(self, path="/decide", **fields):
        answer = self.post(path, **fields)
        assert answer.keys() == {"said"}, answer
        return answer["said"]

    def mark_everyone(self):
        for id in list(self.desk.papers):
            self.save(student=id, what="part", key="report", number="20")

    def score(self, id):
        self.get("/rubric")
        return self.desk.papers[id].student.score


@contextmanager
def seated(report, name):
    session = Session(Desk(report, None, name))
    with closing(session.runs), closing(session.desk.seat):
        yield Reviewer(session)
