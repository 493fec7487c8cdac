/*
 * Runs before the kiosk, in ES5, so that no browser is left with a blank screen. One that cannot run
 * the kiosk goes to the plain page, and one that could not fetch it tries again.
 */
(function () {
  var OLDEST_CHROMIUM = 85;
  var RETRY_MS = 15000;
  /** A download that has stalled raises no error. */
  var PATIENCE_MS = 120000;

  function showPlainPage() {
    location.replace('/kiosk/plain.html' + location.hash);
  }

  var chromium = /Chrom(?:e|ium)\/(\d+)/.exec(navigator.userAgent);
  var hasFeatures = ''.replaceAll && window.Promise && Promise.any && window.ResizeObserver;
  if (!hasFeatures || (chromium && Number(chromium[1]) < OLDEST_CHROMIUM)) return showPlainPage();

  var timer;
  var isIncomplete = false;

  function reloadIfServed() {
    var request = new XMLHttpRequest();
    request.open('GET', '/kiosk/index.html?at=' + Date.now());
    request.timeout = RETRY_MS;
    request.onload = function () {
      if (timer && request.responseText.indexOf('id="kiosk"') >= 0) location.reload();
    };
    request.send();
    retryIn(RETRY_MS);
  }

  function retryIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(reloadIfServed, delay);
  }

  function onError(event) {
    if (event.target !== window) {
      isIncomplete = true;
      retryIn(RETRY_MS);
    } else if (String(event.filename).indexOf('/kiosk/assets/') >= 0) {
      showPlainPage();
    }
  }

  retryIn(PATIENCE_MS);
  window.addEventListener('error', onError, true);
  window.addEventListener('kiosk-started', function () {
    window.removeEventListener('error', onError, true);
    // The script may have come without its styles.
    if (isIncomplete) return;
    clearTimeout(timer);
    timer = null;
  });
})();
