import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';

function decode(encoding: string, encoded: string) {
  if (/^b/i.test(encoding)) return Buffer.from(encoded, 'base64');
  if (!/^q/i.test(encoding)) return Buffer.from(encoded);
  const byte = (_: string, hex: string) => String.fromCharCode(Number.parseInt(hex, 16));
  return Buffer.from(encoded.replaceAll('=\r\n', '').replace(/=([0-9A-F]{2})/g, byte), 'latin1');
}

function split(part: string) {
  const end = part.indexOf('\r\n\r\n');
  const lines = part
    .slice(0, end)
    .trim()
    .replace(/\r\n[ \t]+/g, ' ')
    .split('\r\n');
  const entries = lines.map((line) => [
    line.split(':')[0]?.toLowerCase(),
    line.replace(/^.*?: /, ''),
  ]);
  return {
    headers: Object.fromEntries(entries) as Record<string, string>,
    body: part.slice(end + 4),
  };
}

function readMail(raw: string, to: string[]) {
  const { headers, body } = split(raw);
  const boundary = /boundary="(.+?)"/.exec(headers['content-type'] ?? '')?.[1];
  const [plain = '', html = ''] = body
    .split(`--${boundary}`)
    .slice(1, 3)
    .map(split)
    .map((part) => String(decode(part.headers['content-transfer-encoding'] ?? '', part.body)));
  const subject = (headers.subject ?? '').replace(
    /=\?UTF-8\?(.)\?(.*?)\?= ?/g,
    (_, encoding, word) => String(decode(encoding, word.replaceAll('_', ' '))),
  );
  return { to, headers, subject, text: plain, html };
}

/** A real SMTP server on loopback, which wants a sign-in. */
export async function startMailServer() {
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    allowInsecureAuth: true,
    closeTimeout: 1,
    onAuth: ({ username, password }, _session, done) =>
      password === 'p@ss' ? done(null, { user: username }) : done(new Error('Wrong password')),
    async onData(stream, { envelope }, done) {
      const mail = readMail(
        await text(stream),
        envelope.rcptTo.map(({ address }) => address),
      );
      box.mails.push(mail);
      if (box.answer === 250) done();
      else if (box.answer !== 'hang')
        done(Object.assign(new Error('Later'), { responseCode: box.answer }));
    },
  });
  server.on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.server.address() as AddressInfo;
  const box = {
    url: `smtp://alarms%40farm.example:p%40ss@127.0.0.1:${port}`,
    answer: 250 as number | 'hang',
    mails: [] as ReturnType<typeof readMail>[],
    to: (address: string) => box.mails.filter(({ to }) => to.includes(address)),
    close: () => new Promise<void>((resolve) => server.close(resolve)),
  };
  return box;
}
