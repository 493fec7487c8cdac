import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const css = readFileSync(new URL('../../src/ui/tokens.css', import.meta.url), 'utf8');
const [light = '', dark = ''] = css.split('[data-theme="dark"]');

const TONES = ['accent', 'ok', 'warn', 'high', 'low', 'unknown'];
const SURFACES = ['bg', 'surface', 'surface-2'];

function luminance(theme: string, token: string): number {
  const hex = theme.match(new RegExp(`--_${token}: [^#;]*#(\\w{6})`))?.[1];
  if (!hex) throw new Error(`No colour for ${token}`);
  const [r = 0, g = 0, b = 0] = [...Buffer.from(hex, 'hex')]
    .map((byte) => byte / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

function contrast(theme: string, [ink = '', paper = '']: string[]): number {
  const both = [luminance(theme, ink), luminance(theme, paper)];
  return (Math.max(...both) + 0.05) / (Math.min(...both) + 0.05);
}

test.each(Object.entries({ light, dark }))('the %s theme has WCAG AA contrast', (_, theme) => {
  const papers = [...SURFACES, ...TONES.map((tone) => `${tone}-soft`)];
  const text = [
    ...papers.flatMap((paper) => [
      ['text', paper],
      ['text-muted', paper],
    ]),
    ...TONES.flatMap((tone) => [...SURFACES, `${tone}-soft`, 'on-tone'].map((on) => [tone, on])),
  ];
  const lines = SURFACES.map((surface) => ['border-strong', surface]);
  expect(text.filter((pair) => contrast(theme, pair) < 4.5)).toEqual([]);
  expect(lines.filter((pair) => contrast(theme, pair) < 3)).toEqual([]);
});
