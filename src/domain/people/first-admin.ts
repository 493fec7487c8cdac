/** The name of an empty server's first user, and so of their farm until it is given one. */
export const FIRST_ADMIN_NAME = 'Administrator';
