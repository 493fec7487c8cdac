import Sqlite from 'better-sqlite3';

/** Lines wait in memory until there are so many, and those of one rank are then stored as one. */
const LINES_A_FLUSH = 20_000;

interface Spool {
  add(rank: number, line: string): void;
  /** The lowest rank first, and equal ranks in the order in which they were added. */
  sorted(): Iterable<string>;
  close(): void;
}

/** Sorts more text than fits in memory, in a temporary file that goes when it or the process does. */
export function openSpool(): Spool {
  const file = new Sqlite('');
  file.exec(`
    pragma journal_mode = off;
    pragma cache_size = -4000;
    create table texts (rank real, text text);
    create index ranks on texts (rank);
    begin`);
  const insert = file.prepare('insert into texts values (?, ?)');
  const waiting = new Map<number, string[]>();
  let lines = 0;

  function flush(): void {
    for (const [rank, texts] of waiting) insert.run(rank, texts.join(''));
    waiting.clear();
  }

  return {
    add(rank, line) {
      const texts = waiting.get(rank) ?? [];
      waiting.set(rank, texts);
      texts.push(line);
      lines += 1;
      if (lines % LINES_A_FLUSH === 0) flush();
    },
    sorted() {
      flush();
      return file
        .prepare<[], string>('select text from texts order by rank, rowid')
        .pluck()
        .iterate();
    },
    close: () => void file.close(),
  };
}
