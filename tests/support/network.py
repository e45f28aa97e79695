"""A network that holds a browser's request back."""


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
