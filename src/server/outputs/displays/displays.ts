import type {
  AddedDisplay,
  Display,
  DisplayChange,
  DisplayOrders,
  NewDisplay,
} from '../../../domain/api/displays';
import { DEFAULT_DISPLAY_SETTINGS } from '../../../domain/displays/display-settings';
import type { Snapshot } from '../../../domain/people/changes';
import type { Caller, Scope } from '../../people/access/caller';
import { type Author, authorOf, recordChange } from '../../people/audit/change-log';
import type { Context } from '../../platform/context';
import type { Commit } from '../../platform/db/commit';
import { prepared } from '../../platform/db/prepared';
import type { Database, Tables } from '../../platform/db/tables';
import { HttpError } from '../../platform/http/http-error';
import { housesOfDevices } from '../../things/houses/device-rows';
import { issueToken, listTokens, recordNewToken } from '../../things/tokens/access-tokens';
import { spendCode } from './pairing';

type DisplayRow = Tables['displays'];

export function toOrders(row: Omit<DisplayRow, 'token_id'> | undefined): DisplayOrders {
  const settings = { ...DEFAULT_DISPLAY_SETTINGS, ...JSON.parse(row?.settings ?? '{}') };
  return { settings, reloads: row?.reloads ?? 0 };
}

const displayByToken = prepared((db) =>
  db.selectFrom('displays').selectAll().where('token_id', '=', 'id').compile(),
);

export async function loadOrders(
  db: Database,
  { tokenId, houses }: Scope & { tokenId: string },
): Promise<DisplayOrders> {
  const [row] = await displayByToken(db, [tokenId]);
  return { ...toOrders(row), is_limited: houses !== null || undefined };
}

/** Every `display` token of the farm, however it was made. */
export async function listDisplays(db: Database, farmId: string): Promise<Display[]> {
  const tokens = await listTokens(db, farmId);
  const rows = await db
    .selectFrom('displays')
    .innerJoin('access_tokens', 'id', 'token_id')
    .selectAll('displays')
    .where('farm_id', '=', farmId)
    .execute();
  return tokens
    .filter(({ kind }) => kind === 'display')
    .map(({ id, name, devices, expires_at, created_at, last_used_at }) => {
      const { settings } = toOrders(rows.find((row) => row.token_id === id));
      return { id, name, devices, settings, expires_at, created_at, last_used_at };
    });
}

async function findDisplay(db: Database, farmId: string, id: string): Promise<Display> {
  const display = (await listDisplays(db, farmId)).find((each) => each.id === id);
  if (!display) throw new HttpError('not_found', 'There is no such display in this farm.');
  return display;
}

/** Makes the display's row if need be, locks it, and has the screen told when the commit ends. */
async function openOrders(commit: Commit, farmId: string, id: string): Promise<DisplayOrders> {
  await findDisplay(commit.db, farmId, id);
  commit.touchFarm(farmId);
  const row = await commit.db
    .insertInto('displays')
    .values({ token_id: id, settings: '{}', reloads: 0 })
    .onConflict((conflict) => conflict.column('token_id').doUpdateSet({ token_id: id }))
    .returningAll()
    .executeTakeFirst();
  return toOrders(row);
}

/** What the change leaves unnamed stays as it is. */
async function changeDisplay(
  commit: Commit,
  scope: Scope,
  id: string,
  { name, devices, settings }: DisplayChange,
): Promise<Display> {
  const { db } = commit;
  const before = await openOrders(commit, scope.farmId, id);
  await db
    .updateTable('displays')
    .set({ settings: JSON.stringify({ ...before.settings, ...settings }) })
    .where('token_id', '=', id)
    .execute();

  const token = db.updateTable('access_tokens').where('id', '=', id);
  if (name !== undefined) await token.set({ name }).execute();
  if (devices !== undefined) {
    const numbers = devices && (await housesOfDevices(db, scope, devices));
    await token.set({ houses: numbers && JSON.stringify(numbers) }).execute();
  }
  return findDisplay(db, scope.farmId, id);
}

export async function orderReload(commit: Commit, farmId: string, id: string): Promise<void> {
  const { reloads } = await openOrders(commit, farmId, id);
  await commit.db
    .updateTable('displays')
    .set({ reloads: reloads + 1 })
    .where('token_id', '=', id)
    .execute();
}

/** With a code, the token is the one that the screen already holds. Without, it is a new one. */
export function addDisplay(
  context: Context,
  caller: Caller,
  { code, ...change }: NewDisplay,
): Promise<AddedDisplay> {
  return context.commit(async (commit) => {
    const now = context.clock();
    const input = { name: change.name, kind: 'display' as const };
    const { id, token } = await issueToken(commit, caller, input, now);
    if (code !== undefined) {
      await commit.db
        .updateTable('access_tokens')
        .set({ token_hash: await spendCode(commit, code, now) })
        .where('id', '=', id)
        .execute();
    }
    const display = await changeDisplay(commit, caller, id, change);
    await recordNewToken(commit, authorOf(caller, now), id);
    return { display, token: code === undefined ? token : null };
  });
}

function snapshotOf({ name, devices, settings }: Display): Snapshot {
  const { dimming: dim } = settings;
  const dimming = dim && `${dim.start}–${dim.end}, ${dim.brightness}%`;
  return { ...settings, name, devices, dimming };
}

/** Changes a display that exists, and logs what changed. */
export async function editDisplay(
  commit: Commit,
  author: Author,
  id: string,
  change: DisplayChange,
): Promise<Display> {
  const { farmId } = author;
  const before = snapshotOf(await findDisplay(commit.db, farmId, id));
  const display = await changeDisplay(commit, { farmId, houses: null }, id, change);
  const logged = { subject: display.name, before, after: snapshotOf(display) };
  await recordChange(commit, author, { action: 'display_changed', ...logged });
  return display;
}
