"""A network that loses a browser's answers, or holds its requests back."""

from types import SimpleNamespace

# An init script that cuts short the pauses between a request's tries.
NO_WAITING = """{
  const wait = setTimeout;
  window.setTimeout = (work, ms, ...more) =>
    wait(work, [300, 1000, 2500].includes(ms) ? 10 : ms, ...more);
}"""

# An init script for `catch_write`. With a route of Playwright's, every script that a page loads
# would be stopped on its way, and none would be cached.
CATCHING = """{
  const send = fetch;
  window.fetch = (url, request) => {
    const { address, holding, hold } = window.fault ?? {};
    const href = new URL(url, location.href).href;
    if (!address || !href.endsWith(address) || !request?.body?.includes(holding)) {
      return send(url, request);
    }
    const headers = Object.fromEntries(request.headers);
    window.caught = { url: href, method: request.method, headers, post_data: request.body };
    return hold ? new Promise(() => {}) : Promise.reject(new TypeError("Lost"));
  };
}"""


def lose_the_answer(route):
    route.fetch()
    route.abort()


class Late:
    """A request that the page has given up on, and that is still on its way to the server."""

    def __init__(self, page, request):
        self._client = page.context.request
        self._url = request.url
        self._sent = {
            "method": request.method,
            "headers": request.headers,
            "data": request.post_data,
        }

    def arrive(self):
        """Deliver it. The result is the code of its refusal, or None if it was done."""
        response = self._client.fetch(self._url, **self._sent)
        return None if response.ok else response.json()["error"]["code"]


def catch_write(page, act, address, *, hold, holding=""):
    """Do `act`, and lose or hold its write whose address ends so and whose body has `holding`.

    The page needs CATCHING. The fault lasts until it is left.
    """
    fault = {"address": address, "holding": holding, "hold": hold}
    page.evaluate("fault => void Object.assign(window, { fault, caught: null })", fault)
    act()
    caught = page.evaluate("window.caught")
    caught = caught or page.wait_for_function("() => window.caught").json_value()
    return Late(page, SimpleNamespace(**caught))
