/** Tells people of the server's own troubles, once and with an all-clear, using no database. */

import { hash, randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  SERVER_PROBLEMS,
  SERVER_WARNINGS,
  type ServerProblem,
  type ServerWarning,
} from '../../../domain/codes/errors';
import { isPaid } from '../../../domain/notifications/ladder';
import { backOffMs, PAST_TRYING } from '../../../domain/notifications/retries';
import { MINUTE_MS, SECOND_MS } from '../../../domain/time/durations';
import { attemptSend, failureIn } from '../notifications/channels/attempt';
import { CHANNEL_OF } from '../notifications/channels/channels';
import type { NotifyContext } from '../notifications/channels/config';
import { type Announcement, announcementPayload } from './announcement';
import { type Contact, keepContacts } from './contacts';

/** In all, so that a single failed write wakes nobody and a fault that flickers does. */
const ANNOUNCE_AFTER_MS = 10 * SECOND_MS;
const ALL_CLEAR_AFTER_MS = 30 * SECOND_MS;
/** A trouble that came back within this time must stay away as long before its all-clear. */
const UNSTEADY_MS = 15 * MINUTE_MS;
const SEND_TIMEOUT_MS = 15 * SECOND_MS;

type Cause = Announcement['cause'];

/** All problems are one topic, so that a second symptom makes no second message. */
type Topic = ServerWarning | 'problem';

const TOPICS: Topic[] = ['problem', ...SERVER_WARNINGS];
const FOR_EVERYONE: Topic[] = ['problem', 'on_reserve'];

interface Episode {
  announcement: Announcement;
  isPresent: boolean;
  seenAt: number;
  seenForMs: number;
  isUnsteady: boolean;
  /** It was announced before this server started. */
  isInherited: boolean;
  /** By target: whether the last that it heard was of the trouble, or of its end. */
  isTold: Map<string, boolean>;
  retries: Map<string, { at: number; failures: number }>;
}

interface Announcer {
  /** Called several times a second with all that is wrong. */
  report(problem: ServerProblem | null, warnings: ServerWarning[]): void;
  refresh(): Promise<void>;
  settled(): Promise<void>;
  stop(): Promise<void>;
}

/** The remedy is often a restart, which must not cost the all-clear. An empty file needs no room. */
function createMarkerFiles(folder: string | null) {
  const fileOf = (cause: Cause): string => `announced-${cause}`;
  const names = folder ? readdirSync(folder) : [];
  return {
    found: [...SERVER_PROBLEMS, ...SERVER_WARNINGS].filter((each) => names.includes(fileOf(each))),
    set(cause: Cause, isAnnounced: boolean): void {
      if (!folder) return;
      const file = join(folder, fileOf(cause));
      (isAnnounced ? writeFile(file, '', { mode: 0o600 }) : rm(file)).catch(() => {});
    },
  };
}

export function startAnnouncer(
  context: NotifyContext,
  elapsed: () => number,
  dataDir: string | null,
): Announcer {
  const contacts = keepContacts(context);
  const markerFiles = createMarkerFiles(dataDir);
  const episodes = new Map<Topic, Episode>();
  const inFlight = new Map<string, Promise<void>>();
  const stopping = new AbortController();
  const isAnnounced = (episode: Episode): boolean => episode.seenForMs >= ANNOUNCE_AFTER_MS;

  function begin(cause: Cause, isUnsteady: boolean): Episode {
    return {
      announcement: { id: randomUUID(), cause, raisedAt: context.clock(), resolvedAt: null },
      isPresent: false,
      seenAt: elapsed(),
      seenForMs: 0,
      isUnsteady,
      isInherited: false,
      isTold: new Map(),
      retries: new Map(),
    };
  }

  for (const cause of markerFiles.found) {
    const topic = SERVER_WARNINGS.find((warning) => warning === cause) ?? 'problem';
    episodes.set(topic, {
      ...begin(cause, false),
      seenForMs: ANNOUNCE_AFTER_MS,
      isInherited: true,
    });
  }

  function notePresent(topic: Topic, cause: Cause, now: number): void {
    const last = episodes.get(topic);
    const episode = last?.announcement.resolvedAt === null ? last : begin(cause, Boolean(last));
    episodes.set(topic, episode);
    const wasAnnounced = isAnnounced(episode);
    if (episode.isPresent) episode.seenForMs += now - episode.seenAt;
    else if (episode.seenForMs > 0 && !episode.isInherited) episode.isUnsteady = true;
    episode.isPresent = true;
    episode.seenAt = now;
    if (wasAnnounced) return;
    episode.announcement.cause = cause;
    if (!isAnnounced(episode)) return;
    context.log.warn(`People are being told of ${cause}`);
    markerFiles.set(cause, true);
  }

  function noteAbsent(topic: Topic, now: number): void {
    const episode = episodes.get(topic);
    if (!episode) return;
    const { announcement } = episode;
    const calmMs = now - episode.seenAt;
    episode.isPresent = false;
    if (announcement.resolvedAt !== null || !isAnnounced(episode)) {
      if (calmMs >= UNSTEADY_MS) episodes.delete(topic);
    } else if (calmMs >= (episode.isUnsteady ? UNSTEADY_MS : ALL_CLEAR_AFTER_MS)) {
      announcement.resolvedAt = context.clock();
      episode.seenAt = now;
      episode.retries.clear();
      markerFiles.set(announcement.cause, false);
    }
  }

  async function send(episode: Episode, contact: Contact): Promise<void> {
    const { announcement, retries } = episode;
    const { target } = contact;
    const isOpen = announcement.resolvedAt === null;
    // The same on a retry.
    const id = hash('sha256', `${announcement.id} ${target.id} ${isOpen}`).slice(0, 32);
    const payload = announcementPayload(context.notify, announcement, contact, id);
    const signal = AbortSignal.any([stopping.signal, AbortSignal.timeout(SEND_TIMEOUT_MS)]);
    const failure = failureIn(await attemptSend(context, { id, target, payload, signal }));
    if (!failure || PAST_TRYING.includes(failure.problem)) {
      episode.isTold.set(target.id, isOpen);
      return;
    }
    const failures = (retries.get(target.id)?.failures ?? 0) + 1;
    const pauseMs = failure.retryAfterMs ?? backOffMs(failures);
    retries.set(target.id, { at: elapsed() + pauseMs, failures });
  }

  /** Sends to each who was last told something else than is true now. */
  function tell(topic: Topic, episode: Episode, now: number): void {
    const isOpen = episode.announcement.resolvedAt === null;
    if (!isAnnounced(episode) || (isOpen && !episode.isPresent)) return;
    const busy = new Map<string, number>();
    for (const contact of contacts.all()) {
      const { id, channel } = contact.target;
      if (!contact.isAdmin && !FOR_EVERYONE.includes(topic)) continue;
      if (isPaid(channel) && (topic !== 'problem' || (channel === 'voice' && !isOpen))) continue;
      if ((episode.isTold.get(id) ?? episode.isInherited) === isOpen) continue;
      if ((episode.retries.get(id)?.at ?? now) > now) continue;
      const ahead = busy.get(channel) ?? 0;
      busy.set(channel, ahead + 1);
      if (inFlight.has(id) || ahead >= CHANNEL_OF[channel].concurrency) continue;
      const sending = send(episode, contact)
        .catch((err: unknown) => context.log.error({ err }, 'An announcement failed'))
        .finally(() => inFlight.delete(id));
      inFlight.set(id, sending);
    }
  }

  const settled = async (): Promise<void> => void (await Promise.all(inFlight.values()));

  return {
    report(problem, warnings) {
      const now = elapsed();
      for (const topic of TOPICS) {
        const cause = topic === 'problem' ? problem : warnings.find((each) => each === topic);
        if (cause) notePresent(topic, cause, now);
        else noteAbsent(topic, now);
        const episode = episodes.get(topic);
        if (episode) tell(topic, episode, now);
      }
    },
    refresh: contacts.refresh,
    settled,
    async stop() {
      stopping.abort();
      await Promise.all([contacts.stop(), settled()]);
    },
  };
}
