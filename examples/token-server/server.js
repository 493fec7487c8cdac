// A partner's server. It keeps the issuer token, and gives each visitor a short-lived token.
import { createServer } from 'node:http';

const { FARM_SERVER, FARM_ISSUER_TOKEN, PORT = 3000, TOKEN_SECONDS = 900 } = process.env;
if (!FARM_SERVER || !FARM_ISSUER_TOKEN) {
  console.error('Set FARM_SERVER and FARM_ISSUER_TOKEN. `npm run demo` prints both.');
  process.exit(1);
}

/** Yours would check the visitor's sign-in, and look up the house that is theirs. */
const houseOf = (_request) => 'house-1';

const page = (house) => `<!doctype html>
<html lang="en">
  <meta charset="utf-8" />
  <title>Short-lived tokens</title>
  <link rel="icon" href="data:," />
  <script type="module" src="${FARM_SERVER}/widgets/farm-widgets.js"></script>
  <farm-provider><farm-device-card device-id="${house}"></farm-device-card></farm-provider>
  <script>
    // The provider calls this again whenever the last token has run out.
    document.querySelector('farm-provider').token = async () => {
      const answer = await fetch('/token', { method: 'POST' });
      if (!answer.ok) throw new Error(await answer.text());
      return answer.text();
    };
  </script>
</html>`;

async function issueToken(house) {
  const answer = await fetch(`${FARM_SERVER}/api/access-tokens`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${FARM_ISSUER_TOKEN}`, 'Content-Type': 'application/json' },
    body: JSON.stringify({
      name: 'Portal visitor',
      kind: 'embed',
      devices: [house],
      expires_in: Number(TOKEN_SECONDS),
    }),
  });
  const body = await answer.json();
  if (!answer.ok) throw new Error(body.message);
  return body.token;
}

const server = createServer(async (request, response) => {
  const house = houseOf(request);
  if (request.method !== 'POST') {
    response.writeHead(200, { 'Content-Type': 'text/html' }).end(page(house));
    return;
  }
  try {
    response.end(await issueToken(house));
  } catch (error) {
    response.writeHead(502).end(error.message);
  }
});

server.listen(Number(PORT), '127.0.0.1', () => {
  console.log(`Open http://127.0.0.1:${server.address().port}`);
});
