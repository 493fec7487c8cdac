import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

const FOLDER = resolve(import.meta.dirname, '../../../shared/data');

/** The real barn logs belong to others, so they lie beside the project and may be absent. */
export const hasSharedData = existsSync(FOLDER);

export const NO_SHARED_DATA = 'The real barn logs are not in ../shared/data.';

/** The path of a log, such as `clean/house-30-days.csv`. */
export const sharedDataPath = (name: string) => resolve(FOLDER, name);
