/** Starts the loader, or says why it cannot run. It is in old syntax, so that any browser reads it. */

(function () {
  var script = /** @type {HTMLScriptElement} */ (document.currentScript);
  var browser = /** @type {any} */ (window);
  var needs = ["WebAssembly", "Worker", "indexedDB", "BroadcastChannel", "DecompressionStream", "HTMLDialogElement"];

  /** @param {string} words */
  function stop(words) {
    /** @type {HTMLElement} */ (document.getElementById("trouble")).textContent = words;
  }

  if (location.protocol === "file:") {
    return stop("This folder must be opened through a web server. Try: python -m http.server");
  }
  for (var i = 0; i < needs.length; i++) {
    if (!(needs[i] in browser) || !browser[needs[i]]) {
      return stop(
        "This browser cannot run Petteia, as it lacks " +
          needs[i] +
          ". Use Safari 16.4, Chrome 112, Firefox 121 or later, with Lockdown Mode off.",
      );
    }
  }
  var loader = document.createElement("script");
  loader.type = "module";
  loader.src = script.src.replace(/check\.js$/, "loader.js");
  loader.onerror = function () {
    stop("Petteia could not be loaded. Check your connection, and reload the page.");
  };
  document.head.appendChild(loader);
})();
