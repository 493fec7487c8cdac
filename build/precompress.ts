import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip, type ZlibOptions } from 'node:zlib';
import type { Plugin } from 'vite';

/** Fonts and pictures are compressed already. */
const HASHED_TEXT = /^assets\/.+\.(js|css|svg)$/;
export const GZIP: ZlibOptions = { level: 9 };
/** The two higher levels are many times slower, and a build comes before every first start. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } };

/** Writes `.br` and `.gz` beside each hashed asset, so that the server compresses nothing. */
export function precompress(): Plugin {
  return {
    name: 'farm:precompress',
    apply: 'build',
    async writeBundle({ dir = '' }, bundle) {
      const assets = Object.values(bundle).filter(({ fileName }) => HASHED_TEXT.test(fileName));
      await Promise.all(
        assets.map(async (asset) => {
          const file = join(dir, asset.fileName);
          const content = asset.type === 'chunk' ? asset.code : asset.source;
          await writeFile(`${file}.br`, await promisify(brotliCompress)(content, BROTLI));
          await writeFile(`${file}.gz`, await promisify(gzip)(content, GZIP));
        }),
      );
    },
  };
}
