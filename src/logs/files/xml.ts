import { Parser } from 'saxen';
import { LIMITS } from './log-file';
import { LogError } from './problems';

export type Attributes = Partial<Record<string, string>>;

/** Names come without their namespace's prefix. `close` gets the text of an element with no child. */
interface XmlHandlers {
  open?(name: string, attributes: () => Attributes): void;
  close?(name: string, text: string): void;
}

/** The parser holds an unfinished tag, and reads it again with each piece. */
const MAX_TAG_BYTES = 20 * LIMITS.line;

const local = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Walks XML as it unpacks, and pauses after each piece for the caller to take what it gathered. */
export async function* walkXml(
  pieces: AsyncIterable<Uint8Array>,
  { open, close }: XmlHandlers,
): AsyncGenerator<void> {
  const decoder = new TextDecoder();
  const parser = new Parser();
  let text = '';
  let sinceTag = 0;
  parser.on('openTag', (name, attributes) => {
    text = '';
    sinceTag = 0;
    open?.(local(name), attributes);
  });
  parser.on('text', (part, decode) => {
    text += decode(part);
  });
  parser.on('closeTag', (name) => close?.(local(name), text));

  for await (const bytes of pieces) {
    if (sinceTag > MAX_TAG_BYTES) throw new LogError('line_too_long');
    sinceTag += bytes.length;
    parser.write(decoder.decode(bytes, { stream: true }));
    yield;
  }
  parser.end();
}

export async function readXml(
  pieces: AsyncIterable<Uint8Array>,
  handlers: XmlHandlers,
): Promise<void> {
  for await (const _ of walkXml(pieces, handlers));
}
