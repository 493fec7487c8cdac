import type { SqlWords } from '../sql-words';
import { accounts } from './accounts';
import { acknowledgements } from './acknowledgements';
import { commands } from './commands';
import { connecting } from './connecting';
import { core } from './core';
import { displays } from './displays';
import { flocks } from './flocks';
import { notifications } from './notifications';
import { team } from './team';

/** The tables of the first release, each after those that it refers to. */
export function firstSchema(words: SqlWords): string[] {
  return [
    core,
    acknowledgements,
    accounts,
    commands,
    displays,
    notifications,
    team,
    flocks,
    connecting,
  ].flatMap((feature) => feature(words));
}
