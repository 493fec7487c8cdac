import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createSecureContext } from 'node:tls';
import { DAY_MS } from '../../../domain/time/durations';
import { causeOf, StartError } from './errors';

/** Issuers renew with a third of a certificate's life left, so at half of that something is wrong. */
const LAST_PART_OF_LIFE = 1 / 6;
const MAX_NOTICE_MS = 14 * DAY_MS;

/** The paths of two PEM files, which may be the same file. */
export interface CertificateFiles {
  cert: string;
  key: string;
}

interface Certificate {
  pem: { cert: string; key: string };
  validFrom: number;
  validTo: number;
}

function read(file: string): Promise<string> {
  return readFile(file, 'utf8').catch((error: unknown) => {
    throw new StartError(`The TLS file ${file} cannot be read: ${causeOf(error)}`);
  });
}

/** OpenSSL's own words name neither the file nor what it should hold. */
function parse<Result>(step: () => Result, fault: string): Result {
  try {
    return step();
  } catch (error) {
    throw new StartError(`${fault} (${causeOf(error)}).`);
  }
}

/** Gives `known` itself where the files have not changed. */
export async function loadCertificate(
  files: CertificateFiles,
  known?: Certificate,
): Promise<Certificate> {
  const pem = { cert: await read(files.cert), key: await read(files.key) };
  if (pem.cert === known?.pem.cert && pem.key === known.pem.key) return known;
  const leaf = parse(() => new X509Certificate(pem.cert), `${files.cert} holds no PEM certificate`);
  const key = parse(
    () => createPrivateKey({ key: pem.key, passphrase: '' }),
    `${files.key} holds no PEM private key, or one that needs a passphrase`,
  );
  if (!leaf.checkPrivateKey(key)) {
    throw new StartError(`${files.key} is not the key of the certificate in ${files.cert}.`);
  }
  parse(() => createSecureContext(pem), `${files.cert} is cut short, or cannot be used for TLS`);
  return { pem, validFrom: Date.parse(leaf.validFrom), validTo: Date.parse(leaf.validTo) };
}

export function isValidAt({ validFrom, validTo }: Certificate, now: number): boolean {
  return validFrom <= now && now <= validTo;
}

export function isEndingAt({ validFrom, validTo }: Certificate, now: number): boolean {
  return validTo - now < Math.min(MAX_NOTICE_MS, (validTo - validFrom) * LAST_PART_OF_LIFE);
}
