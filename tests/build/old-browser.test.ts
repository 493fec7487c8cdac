import { expect, test } from 'vitest';
import { scriptFindings } from '../../build/old-browser/script-findings';
import { styleFindings } from '../../build/old-browser/style-findings';

test.each([
  'list.at(-1)',
  'list?.at(-1)',
  'ready && list.at(-1)',
  'list.length ? list.at(-1) : null',
  'if (list.at(-1)) go()',
  'if (!Object.hasOwn(a, "b")) go()',
  'list.findLast(Boolean)',
  'list.toSorted()',
  'structuredClone(a)',
  'window.structuredClone(a)',
  'ready && window.structuredClone',
  'AbortSignal.timeout(1)',
  'AbortSignal.any([])',
  'Promise.withResolvers()',
  'Object.groupBy(list, key)',
  'crypto.randomUUID()',
  'new Intl.Segmenter()',
  'element.replaceChildren()',
  'context.roundRect(0, 0, 1, 1)',
  'map.values().filter(Boolean)',
])('Chromium 85 cannot run %s', (code) => {
  expect(scriptFindings(code)).toHaveLength(1);
});

test.each([
  'text.replaceAll("a", "b")',
  'Promise.any([])',
  'Object.values(a).filter(Boolean)',
  'map.keys().next()',
  'new ResizeObserver(go)',
  'reading.at + 1',
  'form.reset()',
  'a.constructor.toString()',
  'function structuredClone() {} structuredClone()',
  'if (typeof reportError === "function") reportError(e)',
  'if ("userActivation" in navigator) use(navigator.userActivation)',
  'element.checkVisibility?.()',
  'context.roundRect ? context.roundRect(0, 0, 1, 1) : other()',
  'crypto.randomUUID ? crypto.randomUUID() : other()',
])('Chromium 85 can run %s', (code) => {
  expect(scriptFindings(code)).toEqual([]);
});

test('a field that shares its name with a new method does not excuse the method', () => {
  expect(scriptFindings('if (reading.at) go(); list.at(-1)')).toHaveLength(1);
});

test.each([
  'a { aspect-ratio: 1 }',
  'a { inset: 0 }',
  'a { display: flex; align-items: start }',
  'a { inset-inline-start: 0 }',
  'a { padding-inline: 1em }',
  'a { border-start-start-radius: 1em }',
  'a { translate: 1em }',
  'a { height: 100dvh }',
  'a { width: calc(1em + 5cqw) }',
  'a { overflow: clip }',
  'a { color: oklch(50% 0.1 20) }',
  'a { --tint: color-mix(in srgb, red, blue) }',
  'a { color: red; color: color-mix(in srgb, var(--a), blue) }',
  'a:has(b) { top: 0 }',
  ':is(a, b) { top: 0 }',
  ':where(a) { top: 0 }',
  'a:dir(rtl) { top: 0 }',
  'a:not(.b, .c) { top: 0 }',
  'a:hover, a:focus-visible { top: 0 }',
  'a { & b { top: 0 } }',
  '@layer base { a { top: 0 } }',
  '@container (min-width: 1em) { a { top: 0 } }',
])('Chromium 85 cannot show %s', (style) => {
  expect(styleFindings(style)).toHaveLength(1);
});

test.each([
  'a { display: flex; gap: 1em; margin-inline-start: 1em; text-align: start }',
  'a { width: clamp(1em, 5vw, max(2em, 3vmin)); color: rgb(0 0 0 / 50%) }',
  'a { display: grid; align-items: start; align-content: start }',
  'a { height: 100vh; height: 100dvh }',
  '@supports (aspect-ratio: 1) { a { aspect-ratio: 1 } }',
  'a:focus-visible { outline: 2px solid }',
  '@media (prefers-color-scheme: dark) { :host(:not([hidden])) { top: 0 } }',
  '@keyframes spin { from { opacity: 0 } 50.5% { opacity: 1 } }',
])('Chromium 85 can show %s', (style) => {
  expect(styleFindings(style)).toEqual([]);
});
