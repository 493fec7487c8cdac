export const DEFAULT_PORT = 8080;
/** Sensors and televisions must reach the server, so it listens on every network. */
export const DEFAULT_HOST = '0.0.0.0';
export const DEFAULT_DATA_DIR = './data';
export const DEFAULT_DEMO_DATA_DIR = './data-demo';
export const DEFAULT_LOG_LEVEL = 'warn';
export const DEFAULT_EVERY_SECONDS = 5;
