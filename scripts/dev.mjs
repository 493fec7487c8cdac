import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { build } from 'vite';
import { ROOT, TaskError, toolScript } from './processes.mjs';

const DEFAULT_PORT = '8080';

/** Faces that Vite serves from source, on the ports after the server's. */
const LIVE_FACES = ['app', 'kiosk'];

const startNode = (args, env) =>
  spawn(process.execPath, args, { cwd: ROOT, stdio: ['ignore', 'inherit', 'inherit'], env });

async function stop(child) {
  if (!child || child.exitCode !== null || child.signalCode !== null) return;
  child.kill();
  await once(child, 'exit');
}

async function watchPart(mode, onBuilt) {
  const watcher = await build({ mode, logLevel: 'warn', build: { watch: {} } });
  watcher.on('event', ({ code }) => code === 'BUNDLE_END' && onBuilt());
}

function startLiveFace(face, port, server) {
  const env = { ...process.env, NODE_ENV: 'development', FARM_DEV_SERVER: server };
  const options = ['--mode', face, '--port', String(port), '--strictPort', '--clearScreen=false'];
  return startNode([toolScript('vite'), ...options], env);
}

/** Runs the demo, restarted after each edit to the server, and the faces, reloaded after theirs. */
export async function develop(args) {
  const options = { port: { type: 'string', default: process.env.FARM_PORT ?? DEFAULT_PORT } };
  const port = Number(parseArgs({ args, options, strict: false }).values.port);
  if (!Number.isInteger(port) || port < 1) throw new TaskError('--port must be a port number.');
  const command = ['dist/server/main.js', 'demo', '--data', 'data-dev', '--port', port, ...args];

  const faces = LIVE_FACES.map((face, index) =>
    startLiveFace(face, port + 1 + index, `http://127.0.0.1:${port}`),
  );
  let server;
  // Restarts take turns, so that two quick edits cannot start two servers.
  let turn = Promise.resolve();
  const restartServer = () => {
    turn = turn.then(async () => {
      await stop(server);
      server = startNode(command);
    });
  };
  const stopAll = async (exitCode) => {
    await turn;
    await Promise.all([server, ...faces].map(stop));
    process.exit(exitCode);
  };
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stopAll(0));
  for (const face of faces) face.on('exit', (code) => code === 1 && stopAll(1));

  await watchPart('server', restartServer);
  await watchPart('widgets', () => console.log('The widgets are built: reload the page.'));
}
