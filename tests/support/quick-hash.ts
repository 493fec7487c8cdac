/** Vitest loads this as `@node-rs/argon2`. The built server, in its own process, never does. */
import { createRequire } from 'node:module';
import type * as Argon2 from '@node-rs/argon2';
import { ADMIN_PASSWORD, USER_PASSWORD } from './api';

const argon2: typeof Argon2 = createRequire(import.meta.url)('@node-rs/argon2');

const LEAST_COST = { memoryCost: 8, timeCost: 1 };

/** The two passwords that set tests up get a real hash at the least cost. Others get the product's. */
export const hash: typeof Argon2.hash = (password, options) =>
  argon2.hash(
    password,
    password === ADMIN_PASSWORD || password === USER_PASSWORD ? LEAST_COST : options,
  );

export const { verify } = argon2;
