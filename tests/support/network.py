"""A network that loses a browser's answers, or holds its requests back."""

# An init script that cuts short the pauses between a request's tries.
NO_WAITING = """{
  const wait = setTimeout;
  window.setTimeout = (work, ms, ...more) =>
    wait(work, [300, 1000, 2500].includes(ms) ? 10 : ms, ...more);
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
