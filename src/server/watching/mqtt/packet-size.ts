const LENGTH_BASE = 128;

/**
 * Follows the fixed headers in a connection's bytes, and says when one announces a packet over
 * `mostBytes`. The broker's own parser would first gather it, up to the protocol's 256 MB.
 */
export function createSizeCheck(mostBytes: number): (chunk: Uint8Array) => boolean {
  let toSkip = 0;
  let length = 0;
  /** The worth of the next byte of the length, or 0 before a packet's first byte. */
  let worth = 0;

  return function isTooLarge(chunk) {
    let place = toSkip;
    while (place < chunk.length) {
      const byte = chunk[place++] ?? 0;
      length += (byte % LENGTH_BASE) * worth;
      if (length > mostBytes) return true;
      if (worth === 0 || byte >= LENGTH_BASE) {
        worth = worth * LENGTH_BASE || 1;
      } else {
        place += length;
        length = 0;
        worth = 0;
      }
    }
    toSkip = place - chunk.length;
    return false;
  };
}
