"""The specimen page in a browser, with the test standing in for the API and the feed."""

import json
from urllib.parse import urlparse

import pytest
from django.contrib.staticfiles import finders

from tests.hall.screens.specimen import specimen


class Specimen:
    def __init__(self, page):
        self.page = page
        self.requests = []
        self.answers = []
        self.sockets = []
        self.fragments = 0
        page.route("**/*", self._serve)
        page.route_web_socket("**/ws/hall/**", lambda socket: self.sockets.append(socket))

    def _serve(self, route):
        path = urlparse(route.request.url).path
        if path.startswith("/static/"):
            route.fulfill(path=finders.find(path.removeprefix("/static/")))
        elif path.startswith("/api/"):
            self.requests.append(route.request)
            answer = self.answers.pop(0)
            if answer is None:
                route.abort()
            else:
                route.fulfill(status=answer[0], json=answer[1])
        elif path == "/rows/":
            self.fragments += 1
            route.fulfill(body="<p>Fresh rows</p>", content_type="text/html")
        else:
            policy = {"Content-Security-Policy": "default-src 'self'"}
            route.fulfill(body=specimen(), content_type="text/html", headers=policy)

    def will_answer(self, **body):
        self.answers.append((200, body))

    def will_refuse(self, code, message, status=400, **more):
        self.answers.append((status, {"error": {"code": code, "message": message, **more}}))

    def will_drop(self, times=1):
        self.answers += [None] * times

    def push(self, kind, version):
        self.sockets[-1].send(json.dumps({"type": kind, "version": version}))

    def until(self, condition):
        for _ in range(500):
            if condition():
                return
            self.page.wait_for_timeout(20)
        pytest.fail("It never happened.")


@pytest.fixture
def screen(browser):
    page = browser.new_page()
    screen = Specimen(page)
    page.goto("http://127.0.0.1/")
    screen.until(lambda: screen.sockets)
    yield screen
    page.close()
