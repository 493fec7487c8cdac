// @ts-check
// JavaScript, because sqlite-worker.js imports it.
const MAX_STATEMENTS = 300;

/**
 * Runs SQL, and keeps the newest statements prepared.
 * @param {import('better-sqlite3').Database} database
 * @returns {import('./sqlite-statements').RunStatement}
 */
export function statementRunner(database) {
  /** @param {string} sql */
  const prepare = (sql) => {
    const statement = database.prepare(sql);
    if (!statement.reader) return { statement, names: null };
    return { statement: statement.raw(), names: statement.columns().map(({ name }) => name) };
  };
  /** @type {Map<string, ReturnType<typeof prepare>>} */
  const kept = new Map();
  return (sql, parameters) => {
    const entry = kept.get(sql) ?? prepare(sql);
    kept.set(sql, entry);
    if (kept.size > MAX_STATEMENTS) kept.delete(kept.keys().next().value ?? '');
    const { statement, names } = entry;
    // As arguments, which are bound in half the time that a list takes.
    if (!names) return statement.run(...parameters);
    return { names, lists: /** @type {unknown[][]} */ (statement.all(...parameters)) };
  };
}
