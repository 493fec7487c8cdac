/** TLS on a port that takes plain connections too, with a certificate that follows its files. */
import type { Server, Socket } from 'node:net';
import { createServer, type Server as TlsServer } from 'node:tls';
import type { FastifyBaseLogger } from 'fastify';
import { SECOND_MS, toIso } from '../../../domain/time/durations';
import { type CertificateFiles, isEndingAt, isValidAt, loadCertificate } from './certificate';
import { causeOf } from './errors';
import { repeat } from './repeat';

/** The files are read and not watched, since renewal tools swap links and whole folders. */
const READ_EVERY_MS = 5 * SECOND_MS;
const HANDSHAKE_TIMEOUT_MS = 60 * SECOND_MS;
/** The first byte of every TLS connection, and of no HTTP request or MQTT CONNECT. */
const HANDSHAKE_RECORD = 0x16;

export interface Tls {
  /** Gives the function that drops the connections which the server has not yet been handed. */
  offerOn(server: Server): () => void;
  /** The certificate has expired, or should have been renewed by now. */
  isEnding(): boolean;
  /** Reads the files again, which otherwise happens by itself. */
  check(): Promise<void>;
  stop(): Promise<void>;
}

const peerOf = (socket: Socket): string =>
  `${socket.remoteAddress} ${socket.remotePort} ${socket.localAddress}`;

function sortConnections(server: Server, secure: TlsServer): () => void {
  const listeners = server.listeners('connection');
  /** By peer, which is all that a TLS socket shows of the one beneath it. */
  const undecided = new Map<string, Socket>();

  function handOver(socket: Socket): void {
    undecided.delete(peerOf(socket));
    for (const listener of listeners) listener.call(server, socket);
  }

  function sort(socket: Socket): void {
    const peer = peerOf(socket);
    const drop = (): void => void socket.destroy();
    const silence = setTimeout(drop, HANDSHAKE_TIMEOUT_MS);
    undecided.set(peer, socket);
    socket.on('error', drop).once('close', () => {
      clearTimeout(silence);
      if (undecided.get(peer) === socket) undecided.delete(peer);
    });
    socket.once('readable', () => {
      clearTimeout(silence);
      const first: Buffer | null = socket.read();
      if (!first) return drop();
      socket.unshift(first);
      if (first[0] === HANDSHAKE_RECORD) secure.emit('connection', socket);
      else handOver(socket);
    });
  }

  server.removeAllListeners('connection').on('connection', sort);
  secure.on('secureConnection', handOver).on('tlsClientError', (_, socket) => socket.destroy());
  return () => {
    for (const socket of undecided.values()) socket.destroy();
  };
}

/** An expired certificate does not stop the start: the houses must still be watched. */
export async function startTls(
  files: CertificateFiles,
  clock: () => number,
  log: Pick<FastifyBaseLogger, 'warn' | 'error'>,
): Promise<Tls> {
  let current = await loadCertificate(files);
  const servers: TlsServer[] = [];
  let said = '';

  async function renew(): Promise<void> {
    const found = await loadCertificate(files, current);
    if (found === current) return;
    if (isValidAt(current, clock()) && !isValidAt(found, clock())) {
      const span = `${toIso(found.validFrom)} to ${toIso(found.validTo)}`;
      throw new Error(`${files.cert} is valid only from ${span}.`);
    }
    for (const server of servers) server.setSecureContext(found.pem);
    current = found;
    log.warn(`A new TLS certificate is in use, valid until ${toIso(current.validTo)}`);
  }

  const isEnding = (): boolean => isEndingAt(current, clock());

  async function look(): Promise<void> {
    const complaint = await renew().then(
      () => (isEnding() ? `Renew the TLS certificate. Its end is ${toIso(current.validTo)}` : ''),
      (error: unknown) => `The old TLS certificate stays in use. ${causeOf(error)}`,
    );
    if (complaint && complaint !== said) log.error(complaint);
    said = complaint;
  }

  const looks = repeat(READ_EVERY_MS, look, (err) => log.error({ err }, 'The TLS check failed'));
  return {
    offerOn(server) {
      const secure = createServer({ ...current.pem, handshakeTimeout: HANDSHAKE_TIMEOUT_MS });
      servers.push(secure);
      return sortConnections(server, secure);
    },
    isEnding,
    check: looks.run,
    stop: looks.stop,
  };
}
