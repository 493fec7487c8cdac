/** The server's watch over itself: what is wrong, and who is told. */

import type { ServerState } from '../../../domain/api/summary';
import {
  SERVER_WARNINGS,
  type ServerProblem,
  type ServerWarning,
} from '../../../domain/codes/errors';
import { serverProblemCause } from '../../../i18n/problem-text';
import { serverI18n } from '../../../i18n/server-i18n';
import { HttpError } from '../../platform/http/http-error';
import { batched } from '../../platform/runtime/batch';
import { repeat } from '../../platform/runtime/repeat';
import type { Tls } from '../../platform/runtime/tls';
import type { Intake } from '../../watching/ingest/intake';
import {
  type BackupOptions,
  rescueDeleted,
  startNightlyBackups,
} from '../backups/automatic-backups';
import type { NotifyContext } from '../notifications/channels/config';
import { startAnnouncer } from './announcer';
import type { Faults } from './faults';
import { type FolderWatch, watchFolder } from './folder-watch';

const LOOK_EVERY_MS = 250;

export interface Monitor {
  /** Why the server cannot store or judge now, if it cannot. */
  problem(): ServerProblem | null;
  describe(): Promise<ServerState>;
  /** In words, for `/healthz`. Null when all is well. */
  complaint(): string | null;
  /** Refuses readings that would not be kept, and learns from those that fail. */
  guard(intake: Intake): Intake;
  /** One round of all that otherwise happens by itself. */
  check(): Promise<void>;
  stop(): Promise<void>;
  /** After the database is closed. */
  close(): void;
}

interface Watched {
  faults: Faults;
  elapsed(): number;
  /** Filled in once the watchdog and the notifier run. */
  jobs: { isWatching(): boolean; isSending(): boolean };
  tls: Tls | null;
}

/** Time that never runs backwards, and includes any that the machine slept through. */
export function createStopwatch(clock: () => number): () => number {
  let skipped = 0;
  let lead = clock() - performance.now();
  return () => {
    const running = performance.now();
    const gained = clock() - running - lead;
    lead += gained;
    if (gained > LOOK_EVERY_MS) skipped += gained;
    return running + skipped;
  };
}

function guard(intake: Intake, faults: Faults, folder: FolderWatch | null): Intake {
  const isLost = batched(async () => folder?.isLost());

  /** It has been judged, but the device must keep it: what is stored now will not be found again. */
  async function unlessLost<Receipt>(receipt: Receipt): Promise<Receipt> {
    if (!(await isLost(null))) return receipt;
    throw new HttpError('unavailable', serverProblemCause(serverI18n('en'), 'data_folder_lost'));
  }

  return {
    live: (delivery, now) =>
      faults.watchReadings(delivery.device, intake.live(delivery, now)).then(unlessLost),
    async history(sent, now) {
      if (folder?.diskWarning() === 'on_reserve') {
        throw new HttpError('unavailable', 'The disk is full. What is left is for live readings.');
      }
      return unlessLost(await intake.history(sent, now));
    },
  };
}

export async function startMonitor(
  context: NotifyContext,
  options: BackupOptions & { databaseUrl?: string },
  { faults, elapsed, jobs, tls }: Watched,
): Promise<Monitor> {
  const { db, clock, log, farmVersions } = context;
  const isSqlite = !options.databaseUrl;
  const isSound = (): boolean => problem() === null;
  const backups = isSqlite ? await startNightlyBackups(options, { db, clock, log, isSound }) : null;
  const folder = isSqlite ? watchFolder(options.dataDir, db, faults, log) : null;
  const announcer = startAnnouncer(context, elapsed, isSqlite ? options.dataDir : null);
  let shown: ServerProblem | null = null;

  function problem(): ServerProblem | null {
    return folder?.looksLost() ? 'data_folder_lost' : faults.problem(jobs.isWatching());
  }

  function warnings(): ServerWarning[] {
    const disk = folder?.diskWarning();
    const holds: Record<ServerWarning, boolean> = {
      on_reserve: disk === 'on_reserve',
      disk_low: Boolean(disk),
      backup_failed: backups?.isFailing() ?? false,
      certificate_ending: tls?.isEnding() ?? false,
      not_sending: !jobs.isSending() && isSound(),
    };
    return SERVER_WARNINGS.filter((warning) => holds[warning]);
  }

  function notice(): void {
    const found = problem();
    if (found === shown) return;
    if (found) log.error(`The houses are not being watched: ${found}`);
    else log.warn('The houses are being watched again');
    shown = found;
    farmVersions.releaseAll();
  }

  async function look(): Promise<void> {
    notice();
    announcer.report(shown, warnings());
  }

  const looks = repeat(LOOK_EVERY_MS, look, (err) => log.error({ err }, 'The monitor failed'));

  return {
    problem,
    complaint() {
      notice();
      const cause = shown ?? (jobs.isWatching() ? null : 'not_judging');
      if (cause) return serverProblemCause(serverI18n('en'), cause);
      return jobs.isSending() ? null : 'Alarms are not being sent.';
    },
    guard: (intake) => guard(intake, faults, folder),
    async describe() {
      const space = folder?.space();
      return {
        problem: problem(),
        warnings: warnings(),
        disk: space ? { free_bytes: space.free, total_bytes: space.total } : null,
        backups: (await backups?.describe()) ?? null,
      };
    },
    async check() {
      await folder?.check();
      notice();
      await backups?.check();
      await tls?.check();
      await announcer.refresh();
      await looks.run();
      await announcer.settled();
    },
    async stop() {
      await looks.stop();
      await Promise.all([announcer.stop(), backups?.stop(), folder?.stop()]);
      if (!folder?.isDeleted()) return;
      await rescueDeleted(options, db).then(
        (file) => log.error(`The deleted database was saved as ${file}, which restore takes`),
        (err: unknown) => log.error({ err }, 'The deleted database could not be saved'),
      );
    },
    close: () => folder?.close(),
  };
}
