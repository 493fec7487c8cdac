// Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi to the system's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { WebSocket } from 'ws';
import type { Json } from './api';
import { findProgram } from './programs';

export const findFirefox = () =>
  findProgram(
    process.env.FARM_TEST_FIREFOX || [
      'firefox-esr',
      'firefox',
      '/Applications/Firefox.app/Contents/MacOS/firefox',
    ],
    'Install it (Debian: sudo apt-get install firefox-esr), or set FARM_TEST_FIREFOX to its path.',
  );

/** Runs in the page: the text of what is visible and matches, through shadow roots. */
function textsOf(hostSelector: string, selector: string) {
  const all = (root: ParentNode): Element[] =>
    [...root.querySelectorAll('*')].flatMap((each) => [
      each,
      ...(each.shadowRoot ? all(each.shadowRoot) : []),
    ]);
  const host = document.querySelector(hostSelector);
  return (host ? all(host.shadowRoot ?? host) : [])
    .filter((each) => each.matches(selector) && each.checkVisibility())
    .map((each) => `<${each.localName}> ${each.textContent}`)
    .join('\n');
}

export async function startFirefox(path: string) {
  const profile = mkdtempSync(join(tmpdir(), 'farm-firefox-'));
  const flags = ['--headless', '--no-remote', '--profile', profile, '--remote-debugging-port=0'];
  const firefox = spawn(path, flags, { env: { ...process.env, HOME: profile } });
  const closed = once(firefox, 'exit');
  let output = '';
  firefox.stderr.on('data', (text) => {
    output += text;
  });
  async function close() {
    firefox.kill();
    await closed;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }

  const waiting = new Map<number, (answer: Json) => void>();
  /** Every error, warning and uncaught exception in any page. */
  const problems: string[] = [];
  let socket: WebSocket;
  async function send(method: string, params: object) {
    const id = waiting.size;
    socket.send(JSON.stringify({ id, method, params }));
    const answer = await new Promise<Json>((resolve) => waiting.set(id, resolve));
    if (answer.error) throw new Error(`${method}: ${answer.message}`);
    return answer.result;
  }

  try {
    await expect.poll(() => output, { timeout: 60_000 }).toMatch(/ws:\S+\s/);
    socket = new WebSocket(`${/ws:\S+/.exec(output)?.[0]}/session`);
    socket.on('message', (data) => {
      const message = JSON.parse(String(data));
      waiting.get(message.id)?.(message);
      if (['error', 'warn'].includes(message.params?.level)) problems.push(message.params.text);
    });
    await once(socket, 'open');
    await send('session.new', { capabilities: {} });
    await send('session.subscribe', { events: ['log.entryAdded'] });
  } catch (error) {
    await close();
    throw error;
  }

  const tree = async () => (await send('browsingContext.getTree', {})).contexts[0];
  const { context } = await tree();
  const act = (source: object) => send('input.performActions', { context, actions: [source] });

  async function evaluate(script: (...args: string[]) => unknown, args: string[], at = context) {
    const answer = await send('script.callFunction', {
      functionDeclaration: String(script),
      arguments: args.map((value) => ({ type: 'string', value })),
      target: { context: at },
      awaitPromise: true,
    });
    if (answer.exceptionDetails) throw new Error(answer.exceptionDetails.text);
    return answer.result.value;
  }

  /** Presses the first thing with this role and accessible name, once there is one. */
  async function click(role: string, name: string) {
    await expect(async () => {
      const locator = { type: 'accessibility', value: { role, name } };
      const [element] = (await send('browsingContext.locateNodes', { context, locator })).nodes;
      expect(element, `${role} "${name}"`).toBeDefined();
      await send('script.callFunction', {
        functionDeclaration: "(element) => element.scrollIntoView({ block: 'center' })",
        arguments: [element],
        target: { context },
        awaitPromise: false,
      });
      const move = { type: 'pointerMove', x: 0, y: 0, origin: { type: 'element', element } };
      const press = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
      await act({ type: 'pointer', id: 'mouse', actions: [move, ...press] });
    }).toPass({ timeout: 15_000 });
  }

  return {
    problems,
    close,
    click,
    evaluate,
    goto: (url: string) => send('browsingContext.navigate', { context, url, wait: 'complete' }),
    type(text: string) {
      const keys = [...text].flatMap((value) =>
        ['keyDown', 'keyUp'].map((type) => ({ type, value })),
      );
      return act({ type: 'key', id: 'keyboard', actions: keys });
    },
    texts: (host: string, selector: string) => evaluate(textsOf, [host, selector]),
    textsInFrame: async (host: string, selector: string) =>
      evaluate(textsOf, [host, selector], (await tree()).children[0].context),
  };
}

export type Firefox = Awaited<ReturnType<typeof startFirefox>>;
