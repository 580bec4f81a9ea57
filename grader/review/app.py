"""The web app, and its server."""

import gc
import logging
import secrets
import socket
from collections.abc import Callable
from contextlib import closing

from flask import Flask, g, request
from flask.typing import ResponseReturnValue
from waitress.server import create_server

from grader.review import actions, pages, proposing, trials
from grader.review.desk import Desk
from grader.review.refusal import Refusal
from grader.review.safety import LOOPBACK, guard
from grader.review.session import Session, render, warm_up
from grader.support.errors import GraderFault, InputError
from grader.support.messages import say

_MOST_REQUEST_BYTES = 16 << 20


def create_app(session: Session, token: str, port: int) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=_MOST_REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=_MOST_REQUEST_BYTES)
    app.extensions["mazegrade"] = session
    guard(app, token, port)

    @app.before_request
    def take_a_turn() -> None:
        if request.endpoint != "pages.asset":  # an error's page needs its style too
            g.has_turn = session.turn.acquire()
            session.desk.refresh()

    @app.teardown_request
    def end_the_turn(_: BaseException | None) -> None:
        if g.pop("has_turn", False):
            session.turn.release()

    def explain(error: Exception) -> ResponseReturnValue:
        text = error.reason.text(session.desk.language) if isinstance(error, Refusal) else str(error)
        return {"error": text} if request.method == "POST" else render("desk/stopped.html", text=text), 409

    @app.errorhandler(500)
    def own_up(_: Exception) -> ResponseReturnValue:
        """Flask has logged the traceback by now."""
        text = say(session.desk.language, "bug.at-the-desk")
        return {"error": text} if request.method == "POST" else render("desk/stopped.html", text=text), 500

    for expected in InputError, GraderFault, OSError:
        app.register_error_handler(expected, explain)
    for module in pages, actions, trials, proposing:
        app.register_blueprint(module.routes)
    return app


def serve(desk: Desk, port: int, announce: Callable[[str], None]) -> None:
    """Until Ctrl-C. `announce` gets the address once it can be opened."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise InputError(f"--port {port}: {error.strerror}. Leave it out, and a free one is chosen.") from None
    session, token, port = Session(desk), secrets.token_urlsafe(24), listener.getsockname()[1]
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns whenever a request has to wait
    warm_up()
    gc.freeze()  # a pass over a large class would hold up a request for a tenth of a second
    with listener, closing(session.runs), closing(desk.seat):
        server = create_server(create_app(session, token, port), sockets=[listener], threads=6)
        announce(f"http://{LOOPBACK}:{port}/?token={token}")
        server.run()
