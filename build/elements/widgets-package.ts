import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Plugin } from 'vite';
import { WIDGETS_PACKAGE } from '../../src/widgets/snippets/snippet.ts';
import { clientDeclarations, elementDeclarations } from './declarations.ts';
import { readSource } from './describe-elements.ts';
import { manifest } from './manifest.ts';

/** These run only on the server's own origin. */
const NOT_PACKED = ['frame.js', 'farm-frames.js'];
const TAR_BLOCK_BYTES = 512;

const README = `# ${WIDGETS_PACKAGE}

Custom elements and a typed client that show a Farm Climate server's live data. The guide and the
reference are in that server's gallery, at \`/widgets/\`.

\`\`\`js
import '${WIDGETS_PACKAGE}'; // defines <farm-provider>, <farm-value> and the rest
import { createFarmClient } from '${WIDGETS_PACKAGE}/client';
\`\`\`
`;

function packageJson(): string {
  const entry = (name: string) => ({ types: `./${name}.d.ts`, default: `./${name}.js` });
  const fields = {
    name: WIDGETS_PACKAGE,
    version: JSON.parse(readSource('package.json')).version,
    description: "Custom elements and a client for a Farm Climate server's live data.",
    type: 'module',
    exports: {
      '.': entry('farm-widgets'),
      './client': entry('farm-client'),
      './custom-elements.json': './custom-elements.json',
      './package.json': './package.json',
    },
    customElements: 'custom-elements.json',
    files: ['farm-{widgets,client}.{js,d.ts}', 'assets/*.js', 'custom-elements.json', '*.md'],
  };
  return JSON.stringify(fields, null, 2);
}

/** One file of a ustar archive. It has no date, so that equal builds give equal archives. */
function tarEntry(name: string, content: Buffer): Buffer[] {
  const header = Buffer.alloc(TAR_BLOCK_BYTES);
  const octal = (n: number, digits: number): string => `${n.toString(8).padStart(digits, '0')}\0`;
  header.write(name);
  const [mode, owner, size, time] = [
    octal(0o644, 7),
    octal(0, 7),
    octal(content.length, 11),
    octal(0, 11),
  ];
  header.write(`${mode}${owner}${owner}${size}${time}${' '.repeat(8)}0`, 100);
  header.write('ustar\u000000', 257);
  header.write(
    octal(
      header.reduce((sum, byte) => sum + byte),
      6,
    ),
    148,
  );
  return [header, content, Buffer.alloc(-content.length & (TAR_BLOCK_BYTES - 1))];
}

/**
 * Makes the widgets' folder a package, and packs it for the server to hand out. It cannot call
 * `npm pack`, which may be what is running this build, and would pass its own options down.
 */
export function widgetsPackage(): Plugin {
  return {
    name: 'farm:widgets-package',
    generateBundle() {
      const files = {
        'package.json': packageJson(),
        'README.md': README,
        'NOTICE.md': readSource('NOTICE.md'),
        'custom-elements.json': manifest(),
        'farm-widgets.d.ts': elementDeclarations(),
        'farm-client.d.ts': clientDeclarations(),
      };
      for (const [fileName, source] of Object.entries(files)) {
        this.emitFile({ type: 'asset', fileName, source });
      }
    },
    writeBundle({ dir = '' }, bundle) {
      const entries = Object.keys(bundle)
        .filter((name) => !NOT_PACKED.includes(name))
        .sort()
        .flatMap((name) => tarEntry(`package/${name}`, readFileSync(join(dir, name))));
      const archive = Buffer.concat([...entries, Buffer.alloc(2 * TAR_BLOCK_BYTES)]);
      writeFileSync(join(dir, `${WIDGETS_PACKAGE}.tgz`), gzipSync(archive));
    },
  };
}
