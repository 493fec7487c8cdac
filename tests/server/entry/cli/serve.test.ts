import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { version } from '../../../../package.json';
import { createApi } from '../../../support/api';
import { freePort } from '../../../support/built-server';
import { fails, printed, scratchFile, scratchFolder, start, succeeds } from './run';

const loopback = () => ({ FARM_HOST: '127.0.0.1', FARM_PORT: '0', FARM_DATA: scratchFolder() });

describe('the command', () => {
  it('tells its version and its commands', async () => {
    expect(await succeeds(['--version'])).toBe(`${version}\n`);
    expect(await succeeds(['--help'])).toMatch(/serve[\s\S]+demo[\s\S]+simulate[\s\S]+import/);
  });

  it('answers a misspelt command with one line', async () => {
    expect(await fails(['serv'])).toContain('Did you mean serve?');
  });
});

describe('serve', { timeout: 90_000 }, () => {
  it('prints a working admin password at the first start only, and stops cleanly', async () => {
    const env = loopback();
    const first = start(['serve'], env);
    const password = await printed(first, /the password (\S+)\n/);
    await createApi(await printed(first, /running at (\S+)/)).signIn('admin', password);
    await first.end('SIGINT');
    expect(await first.exited).toBe(0);

    const second = start(['serve', '--port', '0'], { ...env, FARM_PORT: 'the flag wins' });
    await createApi(await printed(second, /running at (\S+)\n/)).signIn('admin', password);
    await second.end('SIGTERM');
    expect(await second.exited).toBe(0);
    expect(second.output()).not.toContain('password');
  });

  it('names a busy port', async () => {
    const other = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void other.close());
    await once(other, 'listening');
    const port = String((other.address() as AddressInfo).port);
    expect(await fails(['serve', '--port', port], loopback())).toContain(port);
  });

  it('names a data folder that cannot be written', async () => {
    const insideAFile = join(scratchFile(''), 'data');
    expect(await fails(['serve', '--data', insideAFile], loopback())).toContain(insideAFile);
  });

  it('says how to write a password that breaks its address', async () => {
    const FARM_DATABASE_URL = 'postgres://farm:hu#sh@127.0.0.1/farm';
    const line = await fails(['serve'], { ...loopback(), FARM_DATABASE_URL });
    expect(line).toContain('%23');
    expect(line).not.toContain('hu#sh');
  });

  it('says that the database cannot be reached, without its password', async () => {
    const FARM_DATABASE_URL = `postgres://farm:hush@127.0.0.1:${await freePort()}/farm`;
    const line = await fails(['serve'], { ...loopback(), FARM_DATABASE_URL });
    expect(line).toMatch(/database|PostgreSQL/);
    expect(line).not.toContain('hush');
  });

  it('names a bad flag and its value', async () => {
    expect(await fails(['serve', '--port', '70000'], loopback())).toMatch(/--port .*"70000"/);
  });

  it.each([
    ['FARM_PORT', 'eighty'],
    ['FARM_HOST', '127.0.0.1:8080'],
    ['FARM_PUBLIC_URL', 'farm.example.com'],
    ['FARM_LOG_LEVEL', 'loud'],
    ['FARM_TRUST_PROXY', '0.0.0.0/0'],
    ['FARM_KEEP_DAYS', '0'],
    ['FARM_DATABASE_URL', 'mysql://farm:hush@127.0.0.1/farm'],
    ['FARM_SMTP_URL', 'smtp://100%:hush@127.0.0.1'],
    ['FARM_ADMIN_PASSWORD', 'hush'],
  ])('names a bad %s, and never prints a secret', async (name, value) => {
    const line = await fails(['serve'], { ...loopback(), [name]: value });
    expect(line).toContain(`${name} must`);
    expect(line).not.toContain('hush');
  });
});
