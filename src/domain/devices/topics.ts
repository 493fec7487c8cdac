const MOST_LEVELS = 32;

/** An MQTT topic, in which `+` may stand for one level and a last `#` for all the rest. */
export function isTopicFilter(text: string): boolean {
  const levels = text.split('/');
  const isLevel = (level: string, place: number): boolean =>
    level === '#' ? place === levels.length - 1 : level === '+' || !/[+#\p{Cc}]/u.test(level);
  return /^[^$]/.test(text) && levels.length <= MOST_LEVELS && levels.every(isLevel);
}

/** Whether some topic would match both. A plain topic is a filter that matches only itself. */
export function filtersOverlap(a: string, b: string): boolean {
  const [left, right] = [a.split('/'), b.split('/')];
  for (let place = 0; place < Math.max(left.length, right.length); place += 1) {
    const pair = [left[place], right[place]];
    if (pair.includes('#')) return true;
    if (pair.includes(undefined) || (pair[0] !== pair[1] && !pair.includes('+'))) return false;
  }
  return true;
}
