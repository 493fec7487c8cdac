import type { Json } from '../../../support/api';

/** Each sensor of a farm's first house as `key metric use value`, sorted. */
export async function sensorsOf(farm: { get(path: string): Promise<Json> }): Promise<string[]> {
  const [{ sensors }] = (await farm.get('/houses')).houses;
  return sensors
    .map(({ key, metric, use, value }: Json) => `${key} ${metric} ${use} ${value}`)
    .sort();
}
