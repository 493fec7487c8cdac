import type { I18n } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import type { Alert } from '../../../domain/api/alerts';
import {
  type PlainPage,
  type PlainQuery,
  plainPageSchema,
  plainQuerySchema,
} from '../../../domain/api/displays';
import type { Summary } from '../../../domain/api/summary';
import { SERVER_PROBLEMS } from '../../../domain/codes/errors';
import { hasSilence } from '../../../domain/condition/farm-condition';
import { housesOf, type ShownHouse } from '../../../domain/condition/shown-house';
import { shownAlarms } from '../../../domain/condition/urgency';
import { DEFAULT_DISPLAY_SETTINGS } from '../../../domain/displays/display-settings';
import { isQuiet } from '../../../domain/flocks/modes';
import { bandOf, LIMIT_ALARMS, limitAlarmOf } from '../../../domain/metrics/limits';
import { METRICS, type Metric, UNITS } from '../../../domain/metrics/metrics';
import { pageOf } from '../../../domain/text/pages';
import { alarmMessage } from '../../../i18n/alarm-text';
import { houseName } from '../../../i18n/device-name';
import { flockDayText, quietWord } from '../../../i18n/flock-text';
import { forecastText } from '../../../i18n/forecast-text';
import { createFormats } from '../../../i18n/formats';
import { directionOf, screenLanguages } from '../../../i18n/language';
import { metricLabel, statusText } from '../../../i18n/metric-text';
import { formatValue } from '../../../i18n/numbers';
import { serverProblemCause, serverProblemTitle } from '../../../i18n/problem-text';
import { serverI18n } from '../../../i18n/server-i18n';
import { nameShortener } from '../../../i18n/short-names';
import { READERS } from '../../people/access/caller';
import type { Api } from '../../platform/http/api';
import type { NotifyContext } from '../notifications/channels/config';
import { createSummaryWriter } from './summary';

const HOUSES_A_PAGE = 4;
const ALARMS_A_PAGE = 2;
/** A longer name takes the lines that the flock's day would have. */
const MAX_NAME_ABOVE_FLOCK = 24;

const isWarning = ({ severity }: Pick<Alert, 'severity'>): boolean => severity !== 'critical';

function plainValue(i18n: I18n, house: ShownHouse, metric: Metric) {
  const status = house.statuses[metric];
  const value = house[metric];
  const limits = Object.values(bandOf(metric, house.settings));
  const isKnown = typeof value === 'number';
  const word =
    (metric === 'temperature' && house.forecast && forecastText(i18n, house.forecast)) ||
    (isKnown && status === 'none' && quietWord(i18n, house)) ||
    statusText(i18n, metric, status);
  const { device_id } = house.values[metric] ?? house;
  const kind = limitAlarmOf(metric, status);
  const alarm = house.alarms.find(({ alert_type }) => alert_type === kind);
  return {
    metric,
    device_id,
    status,
    word,
    is_warning: kind !== undefined && isWarning(alarm ?? LIMIT_ALARMS[kind]),
    value: isKnown ? formatValue(metric, value, limits) : '—',
  };
}

function plainHouse(i18n: I18n, house: ShownHouse, name: string): PlainPage['houses'][number] {
  const isSilent = hasSilence(house) && !isQuiet(house);
  const hasRoom = name.length <= MAX_NAME_ABOVE_FLOCK;
  return {
    house_id: house.house_id,
    device_id: house.device_id,
    name,
    is_troubled: isSilent || house.alarms.length > 0,
    is_warning: !isSilent && house.alarms.length > 0 && house.alarms.every(isWarning),
    flock: house.flock && hasRoom ? flockDayText(i18n, house.flock) : '',
    values: METRICS.map((metric) => plainValue(i18n, house, metric)),
  };
}

/** One screenful, already worded, for a browser too old to run the kiosk. */
function plainPage(summary: Summary, { lang, turn }: PlainQuery): PlainPage {
  const { farm, display } = summary;
  const houses = housesOf(summary);
  const languages = screenLanguages((display?.settings ?? DEFAULT_DISPLAY_SETTINGS).language, lang);
  const language = languages[turn % languages.length] ?? languages[0];
  const page = Math.floor(turn / languages.length);
  const i18n = serverI18n(language);
  const shortName = nameShortener(houses.map((house) => houseName(i18n, house)));
  const now = Date.parse(summary.now);
  const formats = createFormats(language, farm.timezone);
  const time = formats.dateTime(now);
  const alarms = pageOf(shownAlarms(summary.alarms, houses), ALARMS_A_PAGE, page);
  return {
    language,
    direction: directionOf(language),
    title: farm.simulated ? `${i18n._(msg`Simulated data`)} · ${farm.name}` : farm.name,
    time: formats.time(now),
    lost: i18n._(msg`No connection since ${time}.`),
    problem: summary.server_problem,
    problems: Object.fromEntries(
      SERVER_PROBLEMS.map((code) => [
        code,
        `${serverProblemTitle(i18n)}. ${serverProblemCause(i18n, code)}`,
      ]),
    ),
    alarms: alarms.map((alarm) =>
      alarmMessage(
        i18n,
        {
          ...alarm,
          house_name: shortName(alarm.house_name ?? ''),
          device_name: shortName(alarm.device_name ?? ''),
        },
        now,
      ),
    ),
    warnings: alarms.map(isWarning),
    columns: METRICS.map((metric) => `${metricLabel(i18n, metric)} \u200e${UNITS[metric]}`),
    houses: pageOf(houses, HOUSES_A_PAGE, page).map((house) =>
      plainHouse(i18n, house, shortName(houseName(i18n, house))),
    ),
    reloads: display?.reloads ?? 0,
  };
}

export function plainPageRoutes(api: Api, context: NotifyContext): void {
  const writeSummary = createSummaryWriter(context);

  api.get(
    '/dashboard/plain',
    {
      config: { allow: READERS },
      schema: {
        summary: 'A screenful of values in words, for an old television',
        querystring: plainQuerySchema,
        response: { 200: plainPageSchema },
      },
    },
    async ({ caller, query }) => plainPage(JSON.parse(await writeSummary(caller)), query),
  );
}
