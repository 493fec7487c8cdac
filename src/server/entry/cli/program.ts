import { Command } from 'commander';
import { description, version } from '../../../../package.json';
import { failureLine } from './output';
import {
  DEFAULT_DATA_DIR,
  DEFAULT_DEMO_DATA_DIR,
  DEFAULT_EVERY_SECONDS,
  DEFAULT_HOST,
  DEFAULT_LOG_LEVEL,
  DEFAULT_PORT,
  type Flags,
} from './read-setting';

const SERVE_VARIABLES = `
Variables without a flag:
  FARM_SMTP_URL        send alarms by e-mail through this server
  FARM_SMTP_FROM       their sender, if not the SMTP user
  FARM_HEARTBEAT_URL   call this address each minute while alarms are being checked
  FARM_TELEGRAM_API_URL, FARM_TWILIO_API_URL
                       other hosts for those services
  FARM_ALLOW_PRIVATE_TARGETS
                       true lets messages reach private and loopback addresses
  FARM_MQTT_URL        take readings from this outside MQTT broker
  FARM_METRICS_TOKEN   serve /metrics to whoever sends this bearer token
  FARM_DATABASE_URL    keep the data in this PostgreSQL database, not in SQLite
  FARM_ADMIN_PASSWORD  the password of user "admin", used at the first start`;

const repeated = (value: string, before: string[] = []): string[] => [...before, value];

function deviceCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .option('--url <address>', "the server's address, such as http://127.0.0.1:8080")
    .option('--key <key>', "the device's key (FARM_DEVICE_KEY)");
}

function dataCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .option('--data <folder>', `the server's data (FARM_DATA, default ${DEFAULT_DATA_DIR})`)
    .addHelpText('after', '\nWith FARM_DATABASE_URL set, it works on that PostgreSQL database.');
}

/** Each command loads its own code, so that `--help` and `import` never load the server. */
export function createProgram(distDir: string): Command {
  const program = new Command('farm-climate')
    .description(description)
    .version(version)
    .configureOutput({
      outputError: (text, write) => write(failureLine(text.replace(/^error: /, ''))),
    });

  program
    .command('serve')
    .description('run the server: the app, the kiosk, the widgets and the API on one port')
    .option('--port <port>', `0 takes a free one (FARM_PORT, default ${DEFAULT_PORT})`)
    .option('--host <address>', `where to listen (FARM_HOST, default ${DEFAULT_HOST})`)
    .option('--data <folder>', `where to keep the data (FARM_DATA, default ${DEFAULT_DATA_DIR})`)
    .option(
      '--backup-to <folder>',
      'for the nightly backups (FARM_BACKUP_TO, default DATA/backups)',
    )
    .option('--public-url <address>', 'the address that people use (FARM_PUBLIC_URL)')
    .option('--tls-cert <file>', 'serve HTTPS, and MQTT over TLS, with this chain (FARM_TLS_CERT)')
    .option('--tls-key <file>', "that certificate's private key (FARM_TLS_KEY)")
    .option('--mqtt-port <port>', 'run an MQTT broker for devices here (FARM_MQTT_PORT)')
    .option('--log-level <level>', `how much to log (FARM_LOG_LEVEL, default ${DEFAULT_LOG_LEVEL})`)
    .option('--trust-proxy <addresses>', 'proxies whose X-Forwarded-For counts (FARM_TRUST_PROXY)')
    .option('--keep-days <days>', 'delete older raw readings; charts stay (FARM_KEEP_DAYS)')
    .addHelpText('after', SERVE_VARIABLES)
    .action(async (flags: Flags) => (await import('./serve')).serve(flags, distDir));

  program
    .command('demo')
    .description('run the server on this computer only, with six simulated houses')
    .option('--port <port>', `default ${DEFAULT_PORT}, or the next free one`)
    .option('--data <folder>', `emptied at each start (default ${DEFAULT_DEMO_DATA_DIR})`)
    .action(async (flags: Flags) => (await import('./demo')).demo(flags, distDir));

  deviceCommand(program, 'simulate')
    .description('act as one device, sending live readings and obeying commands')
    .option('--file <log>', "send this log's rows in turn, stamped now, and then stop")
    .option('--every <seconds>', `time between readings (default ${DEFAULT_EVERY_SECONDS})`)
    .action(async (flags: Flags) => (await import('./simulate')).simulate(flags));

  deviceCommand(program, 'import')
    .description("load a log as a device's history")
    .argument('<file>', 'CSV, TSV or xlsx, as a logger or a spreadsheet saved it')
    .option('--timezone <zone>', 'the zone of times that name none, such as Africa/Cairo')
    .option('--date-order <order>', 'dmy or mdy, where the dates themselves do not tell')
    .option('--map <metric=column>', 'take a metric, or the timestamp, from this column', repeated)
    .option('--where <column=value>', 'read only these rows, or sheet=NAME', repeated)
    .option('--sensor <key>', 'whose history it is, where the device has several of a metric')
    .option('--dry-run', 'print what would be imported, as CSV; needs no server')
    .action(async (file: string, flags: Flags) =>
      (await import('./import')).importLog(file, flags),
    );

  dataCommand(program, 'backup')
    .description('write everything to one file, while the server runs or not')
    .argument('<file>', 'a new file, or an earlier backup to replace')
    .action(async (file: string, flags: Flags) =>
      (await import('./backup')).backupCommand(file, flags),
    );

  dataCommand(program, 'restore')
    .description("replace a stopped server's data with a backup, keeping what was there")
    .argument('<file>', 'a backup of either kind of database')
    .action(async (file: string, flags: Flags) =>
      (await import('./backup')).restoreCommand(file, flags),
    );

  program
    .command('move-to-postgres')
    .description("copy a stopped server's SQLite data, whole, into FARM_DATABASE_URL")
    .option('--data <folder>', `the data to copy (FARM_DATA, default ${DEFAULT_DATA_DIR})`)
    .action(async (flags: Flags) => (await import('./backup')).moveCommand(flags));

  dataCommand(program, 'reset-password')
    .description('give a user a new random password, print it, and end their sign-ins')
    .argument('<user>', 'the username, such as admin')
    .action(async (user: string, flags: Flags) =>
      (await import('./reset-password')).resetPassword(user, flags),
    );

  return program;
}
