import type { Bell, BellNotice } from '../../../domain/api/notifications';

/** Gives, for each answer, what is to be announced: one notice an alarm, and nothing twice. */
export function createNews(openedAt: number): (bell: Bell) => BellNotice[] {
  let met: Set<string> | undefined;

  return ({ rows, reminders }) => {
    const isNew = ({ id, at }: BellNotice): boolean =>
      met ? !met.has(id) : Date.parse(at) > openedAt;
    const news = [...rows.filter((row) => !row.is_read), ...reminders].filter(
      (notice) => notice.manner !== 'none' && isNew(notice),
    );
    met = new Set([...rows, ...reminders].map(({ id }) => id));
    return news.filter(
      (notice) => news.find(({ alert }) => alert.id === notice.alert.id) === notice,
    );
  };
}
