// Starts Swagger UI from a file, because the content security policy allows no inline script.

const docs = /** @type {HTMLElement} */ (document.getElementById("docs"));

Reflect.get(window, "SwaggerUIBundle")({
  url: "/api/v1/schema/",
  domNode: docs,
  deepLinking: true,
  docExpansion: "none",
  filter: true,
  tagsSorter: "alpha",
  validatorUrl: null,
  /** @param {{headers: Record<string, string | undefined>}} request */
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = docs.dataset.csrf;
    return request;
  },
});
