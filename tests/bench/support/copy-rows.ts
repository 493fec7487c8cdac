import type Sqlite from 'better-sqlite3';

/** Gives the function that inserts a table's rows again, with some columns changed. */
export function copier(database: Sqlite.Database) {
  const statements = new Map<string, Sqlite.Statement>();
  return (table: string, where: string, changes: Record<string, unknown>) => {
    const key = `${table} where ${where}`;
    if (!statements.has(key)) {
      const columns = database.prepare(`select * from ${table}`).columns();
      const values = columns.map(({ name }) => (name in changes ? `@${name}` : name));
      statements.set(key, database.prepare(`insert into ${table} select ${values} from ${key}`));
    }
    statements.get(key)?.run(changes);
  };
}
