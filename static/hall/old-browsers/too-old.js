/** This says when a browser is too old for the page. It is ES5, so that any browser can run it. */

(function () {
  /** @param {string} condition */
  function supports(condition) {
    return Boolean(window.CSS && CSS.supports && CSS.supports(condition));
  }

  // Each floor is known by features that came with it, because TVs misstate their versions.
  var fitsTheRoom = "CompressionStream" in window || ("Promise" in window && "any" in Promise);
  var fitsStaff =
    "checkVisibility" in Element.prototype &&
    supports("selector(:has(a))") &&
    supports("selector(&)") &&
    supports("(color: color-mix(in srgb, red, red))");

  var forStaff = !document.querySelector("meta[name=any-screen]");
  if (forStaff ? fitsStaff : fitsTheRoom) return;

  var words = forStaff
    ? "This browser is too old for the staff pages, and parts of them will fail. " +
      "They need Chrome or Edge 112, Safari 17.4 or Firefox 121. Update it, or use another computer." +
      (fitsTheRoom ? " It can still be a monitor, at /monitor/, or a player's device, at /play/." : "")
    : "This browser is too old for this page, which needs Chrome or Chromium 80, or Safari 14. " +
      "Update it, or use a newer device. A TV can show a newer computer or stick through its HDMI socket.";

  var notice = document.createElement("div");
  notice.id = "too-old";
  notice.className = "no-print";
  notice.setAttribute("role", "alert");
  notice.appendChild(document.createTextNode(words));
  // The stylesheets may be beyond this browser too.
  notice.style.cssText =
    "background: #ffc933; color: #17143a; font: bold 20px/1.35 sans-serif; text-align: center;" +
    (forStaff
      ? "flex: none; padding: 12px"
      : "position: fixed; z-index: 1000; top: 0; right: 0; bottom: 0; left: 0; padding: 8%; font-size: 5.5vmin");
  document.body.insertBefore(notice, document.body.firstChild);
})();
