import { type ComponentType, lazy } from 'react';

/** `lazy` for a named export, since no module here has a default one. */
export function lazyPart<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  return lazy(async () => ({ default: await load() }));
}
