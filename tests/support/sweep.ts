/** Set by `npm run test:sweep`: every combination, where the ordinary run takes a sample. */
export const IS_SWEEP = process.env.FARM_TEST_DEPTH === 'sweep';

/** Set by `npm run test:quick`, which starts no PostgreSQL. */
export const IS_QUICK = process.env.FARM_TEST_DEPTH === 'quick';
