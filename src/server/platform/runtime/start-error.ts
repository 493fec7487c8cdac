/** A reason why the server cannot start, worded for the person who started it. */
export class StartError extends Error {}
