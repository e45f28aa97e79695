"""Limits on requests and pages, and slow clients that must not stop a till."""

import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
import pytest
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path

from bingohall import urls
from core.web.access import ANYONE

MEGABYTE = 1024 * 1024


def big_file(request, **_parts):
    return StreamingHttpResponse(b"x" * 65_536 for _ in range(400))


def echo(request):
    return HttpResponse(f"{request.scheme} {len(request.body)}")


for view in (big_file, echo):
    view.access, view.csrf_exempt = (ANYONE,), True
urlpatterns = [
    path("api/backups/big/", big_file),
    path("api/echo/", echo),
    *urls.urlpatterns,
]
pytestmark = pytest.mark.urls(__name__)


def stalled(server, request):
    """A client that sends this, and then neither writes nor reads."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.settimeout(30)
    client.connect(("127.0.0.1", urlsplit(server.url).port))
    client.sendall(request.replace("\n", "\r\n").encode())
    return client


def test_a_body_is_taken_up_to_the_limit_however_it_is_sent(server):
    url, body = f"{server.url}/api/echo/", b" " * 2 * MEGABYTE
    assert httpx.post(url, content=body).text == f"http {len(body)}"
    assert httpx.post(url, content=iter([b"ab", b"c"])).text == "http 3"
    for content in (body + b" ", iter([body, b" "])):
        refused = httpx.post(url, content=content)
        assert (refused.status_code, refused.json()["error"]["code"]) == (413, "too_large")


def test_an_upload_past_the_limit_is_refused_before_it_is_read(server):
    head = "POST /api/echo/ HTTP/1.1\nHost: hall\nContent-Type: multipart/form-data; boundary=b\n"
    with stalled(server, f"{head}Content-Length: {501 * MEGABYTE}\n\n") as client:
        assert client.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize(
    "request_text",
    [
        "GET /api/backups/big/ HTTP/1.1\nHost: hall\n\n",
        "GET /static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js HTTP/1.1\n"
        "Host: hall\n\n",
        "POST /api/echo/ HTTP/1.1\nHost: hall\nContent-Length: 10\n\nhalf",
        "POST /api/echo/ HTTP/1.1\nHost: hall\nContent-Type: multipart/form-data; boundary=b\n"
        "Content-Length: 10\n\nhalf",
    ],
    ids=["download", "static", "body", "upload"],
)
def test_stalled_clients_hold_up_neither_the_api_nor_static_files(server, settings, request_text):
    with ExitStack() as clients:
        for _ in range(settings.WEB_THREADS + 2):
            clients.enter_context(stalled(server, request_text))
        for address in ("/healthz", "/static/hall/logo.svg"):
            assert httpx.get(server.url + address, timeout=20).status_code == 200


@pytest.fixture
def behind_https(settings):
    settings.SECURE_SSL_REDIRECT = True


def test_behind_a_proxy_plain_http_is_sent_to_https_but_for_the_health_check(behind_https, server):
    url = f"{server.url}/api/echo/"
    assert httpx.get(url).headers["Location"] == url.replace("http", "https")
    assert httpx.get(url, headers={"X-Forwarded-Proto": "https"}).text == "https 0"
    assert httpx.get(f"{server.url}/healthz").status_code == 200


def test_a_page_refuses_a_script_written_into_it(hall, new_page):
    page = new_page(None, "/monitor/", allow=["Content Security Policy"])
    ran = page.evaluate(
        """() => {
            const script = document.createElement("script");
            script.textContent = "window.ran = true";
            document.body.append(script);
            return window.ran === true;
        }"""
    )
    assert not ran


def test_the_deployment_check_is_clean_behind_https(installation):
    check = installation.run("check", "--deploy", "--fail-level", "WARNING", BINGOHALL_HTTPS="1")
    assert check.returncode == 0, check.stderr
