/*
 * The page for a television too old for the kiosk, in ES5. The server words it and turns its pages,
 * so no rule is repeated here.
 */
(function () {
  var STORAGE_KEY = 'farm-climate.kiosk';
  var TURN_MS = 10000;
  var PAIRING_CHECK_MS = 3000;
  var PATIENCE_MS = 10000;
  var SUCCESSOR_KEY = STORAGE_KEY + '.after.';
  var MAX_SUCCESSORS = 100;

  var access = location.hash + '&' + (stored(STORAGE_KEY, 'sessionStorage') || stored(STORAGE_KEY));
  var token = newestOf(fieldOf('token'));
  var lang = fieldOf('lang') || navigator.language || '';
  var turn = 0;
  var shown = null;

  function stored(key, place) {
    try {
      return window[place || 'localStorage'].getItem(key);
    } catch (_error) {
      return '';
    }
  }

  /** A start page goes on giving its token after that was revoked and the screen paired anew. */
  function newestOf(given) {
    var newest = given;
    var steps = MAX_SUCCESSORS;
    while (newest && steps-- && stored(SUCCESSOR_KEY + newest))
      newest = stored(SUCCESSOR_KEY + newest);
    return newest;
  }

  function fieldOf(name) {
    var found = new RegExp('[#&]' + name + '=([\\w.-]+)').exec(access);
    return found && found[1];
  }

  function keepToken(good) {
    var refused = token !== good && token;
    token = good;
    var fragment = 'token=' + token + '&lang=' + (fieldOf('lang') || '');
    try {
      if (refused) localStorage.setItem(SUCCESSOR_KEY + refused, token);
      // The full kiosk's saved values may be another display's.
      localStorage.removeItem(STORAGE_KEY + '.summary');
      localStorage.setItem(STORAGE_KEY, fragment);
      sessionStorage.setItem(STORAGE_KEY, fragment);
      history.replaceState(null, '', location.pathname);
    } catch (_error) {
      location.replace('#' + fragment);
    }
  }

  /** Calls `done` once, with the answer's data (null unless it is good), status and problem. */
  function ask(path, body, done) {
    var request = new XMLHttpRequest();
    var timer = setTimeout(finish, PATIENCE_MS);
    function finish() {
      var status = request.readyState === 4 ? request.status : 0;
      var answer = null;
      try {
        answer = JSON.parse(request.responseText);
      } catch (_error) {
        // A Wi-Fi sign-in page is no answer.
      }
      clearTimeout(timer);
      request.onreadystatechange = null;
      request.abort();
      done(status >= 200 && status < 300 ? answer : null, status, answer && answer.server_problem);
    }
    request.onreadystatechange = function () {
      if (request.readyState === 4) finish();
    };
    request.open(body ? 'POST' : 'GET', '/api' + path);
    if (body) request.setRequestHeader('Content-Type', 'application/json');
    else request.setRequestHeader('Authorization', 'Bearer ' + token);
    request.send(body && JSON.stringify(body));
  }

  function add(parent, tag, text, className) {
    var element = parent.appendChild(document.createElement(tag));
    element.textContent = text || '';
    if (className) element.className = className;
    return element;
  }

  function drawHouse(table, house, isLost) {
    var row = add(table, 'tr');
    var heading = add(row, 'th');
    var tone = house.is_warning ? 'warned' : 'troubled';
    add(heading, 'div', house.name, house.is_troubled && tone).dir = 'auto';
    if (house.flock) add(heading, 'small', house.flock);
    house.values.forEach(function (value) {
      var cell = add(row, 'td', '', value.is_warning && 'warned');
      var isStale = isLost && value.status !== 'none';
      cell.setAttribute('data-house', house.house_id);
      cell.setAttribute('data-device', value.device_id);
      cell.setAttribute('data-metric', value.metric);
      cell.setAttribute('data-status', isStale ? 'stale' : value.status);
      add(cell, 'b', value.value).dir = 'ltr';
      if (!isStale) add(cell, 'span', value.word);
    });
  }

  function draw(page, isLost, problem) {
    var houses = document.getElementById('houses');
    houses.textContent = '';
    add(houses, 'h1', page.time + ' · ' + page.title);
    if (isLost) add(houses, 'p', (problem && page.problems[problem]) || page.lost, 'banner');
    page.alarms.forEach(function (alarm, place) {
      add(houses, 'p', alarm, page.warnings[place] ? 'alarm warned' : 'alarm');
    });
    var table = add(houses, 'table');
    var headings = add(table, 'tr');
    add(headings, 'td').style.background = 'none';
    page.columns.forEach(function (column) {
      add(headings, 'th', column);
    });
    page.houses.forEach(function (house) {
      drawHouse(table, house, isLost);
    });
    document.documentElement.lang = page.language;
    document.documentElement.dir = page.direction;
    document.body.className = isLost ? 'lost' : 'live';
  }

  function refresh() {
    ask('/dashboard/plain?turn=' + turn + '&lang=' + lang, null, function (page, status, problem) {
      if (status === 401) return startPairing();
      setTimeout(refresh, TURN_MS);
      if (!page || !page.houses) return shown && draw(shown, true, problem);
      if (shown && shown.reloads !== page.reloads) location.reload();
      if (!shown) keepToken(token);
      shown = page;
      turn += 1;
      draw(page, Boolean(page.problem), page.problem);
    });
  }

  function awaitPairing(offered) {
    ask('/pairings/check', { token: offered }, function (answer) {
      var state = answer && answer.state;
      // A refused token is tried again, in case the 401 was a proxy's mistake.
      if (state === 'expired') return start();
      document.body.className = state === 'waiting' ? 'pairing' : 'connecting';
      if (state !== 'paired') return setTimeout(awaitPairing, PAIRING_CHECK_MS, offered);
      keepToken(offered);
      refresh();
    });
  }

  function startPairing() {
    shown = null;
    document.body.className = 'connecting';
    var origin = location.protocol + '//' + location.host;
    ask('/pairings', { origin: origin }, function (pairing) {
      if (!pairing || !pairing.code) return setTimeout(start, TURN_MS);
      document.getElementById('code').textContent = pairing.code.replace(/^\d{4}/, '$& ');
      document.getElementById('qr').src = pairing.qr;
      awaitPairing(pairing.token);
    });
  }

  function start() {
    if (token) refresh();
    else startPairing();
  }

  start();
})();
