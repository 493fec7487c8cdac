import type { z } from 'zod';

/** As commander gives them: `--public-url` is `publicUrl`. */
export type Flags = Partial<Record<string, string | string[] | boolean>>;

type Form<T> = z.ZodType<T, string>;

function check<T>(name: string, text: unknown, form: Form<T>, isSecret: boolean): T | undefined {
  if (text === undefined) return undefined;
  const result = form.safeParse(text);
  if (result.success) return result.data;
  const given = isSecret ? '' : `, not ${JSON.stringify(text)}`;
  throw new Error(`${name} ${result.error.issues[0]?.message}${given}.`);
}

export function flag<T>(
  flags: Flags,
  name: string,
  form: Form<T>,
  isSecret = false,
): T | undefined {
  const key = name.slice(2).replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
  return check(name, flags[key], form, isSecret);
}

/** An empty one counts as unset. */
export function variable<T>(name: string, form: Form<T>, isSecret = false): T | undefined {
  return check(name, process.env[name] || undefined, form, isSecret);
}

/** A variable whose bad value is never printed. */
export function secret<T>(name: string, form: Form<T>): T | undefined {
  return variable(name, form, true);
}

/** The flag of `FARM_PUBLIC_URL` is `--public-url`, and wins over it. */
export function flagOrVariable<T>(flags: Flags, name: string, form: Form<T>): T | undefined {
  const flagName = name.toLowerCase().replace('farm', '-').replaceAll('_', '-');
  return flag(flags, flagName, form) ?? variable(name, form);
}

export const DEFAULT_PORT = 8080;
/** Sensors and televisions must reach the server, so it listens on every network. */
export const DEFAULT_HOST = '0.0.0.0';
export const DEFAULT_DATA_DIR = './data';
export const DEFAULT_DEMO_DATA_DIR = './data-demo';
export const DEFAULT_LOG_LEVEL = 'warn';
export const DEFAULT_EVERY_SECONDS = 5;
