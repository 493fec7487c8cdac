/** Everything that tells one metric from another. To add a metric, add an entry and translate its label. */

interface Range {
  min: number;
  max: number;
}

export interface LimitRule<Name = string, Kind = string> {
  /** The setting that holds the limit. */
  limit: Name;
  /** Without one there is no limit until someone sets it. */
  usual?: number;
  side: 'above' | 'below';
  severity: 'critical' | 'warning';
  /** A graver alarm on the same metric, which speaks for this one while it is open. */
  outrankedBy?: Kind;
}

export interface MetricFacts {
  /** A counter is a running total, and a contact is 1 or 0. */
  kind: 'gauge' | 'counter' | 'contact';
  label: { id: string; message: string };
  /** How health records and alerts name its sensors. */
  code: string;
  unit: string;
  decimals: number;
  /** What a working sensor can report. */
  range: Range;
  /** What devices and files call it besides its own name, as a pattern of whole words. */
  names?: string;
  /** What a failed sensor sends. */
  failures?: readonly number[];
  /** A value under this is kept, and is suspect. */
  lowestPlausible?: number;
  /** A sensor that is further out than this is broken, and an offset would only hide it. */
  maxOffset?: number;
  /** Hours of standing still: `whole` if it sends whole numbers. Sound ones may rest in `restsIn`. */
  stuck?: { fine: number; whole: number; restsIn?: Range };
  /** A contact's status at 0 and at 1. */
  states?: readonly ['normal' | 'low', 'normal' | 'warning'];
  /** By the kind of alarm that each raises. */
  limits?: Readonly<Record<string, LimitRule>>;
  /** How far inside its limit a value must come, so that hovering about it is one alarm. */
  endMargin?: number;
  /** How much further a value must go for its alarm to count as worse. */
  worseBy?: number;
  /** How far past its limit a value is only a warning in the table. */
  tolerance?: number;
}

const ZERO = { min: -0.005, max: 0.005 };

// Sound sensors in real logs stood still for 10 hours (humidity), 3.7 (CO2) and 2.7 (ammonia), and
// a barn's temperature for 25 minutes.
export const METRIC_TABLE = {
  temperature: {
    kind: 'gauge',
    label: /*i18n*/ { id: 'metric.temperature', message: 'Temperature' },
    code: 'TEMP',
    unit: '°C',
    decimals: 1,
    range: { min: -50, max: 100 },
    names: `
      (air)?temp(erature|eratura|eratur|eratuur|in)?[cf]?\\d*|tmp|air ?tc?|tair|celsius|fahrenheit
      (luft|innen|raum|stall)temperatur|sıcaklık|sicaklik|suhu|حراره|دما|温度`,
    // A DS18B20 gives -127 when unplugged and 85 at power-on.
    failures: [-999, -127, 85],
    maxOffset: 10,
    stuck: { fine: 2, whole: 12 },
    limits: {
      temperature_high: {
        limit: 'temperatureHigh',
        usual: 30,
        side: 'above',
        severity: 'critical',
      },
      temperature_low: { limit: 'temperatureLow', usual: 20, side: 'below', severity: 'critical' },
    },
    endMargin: 0.5,
    worseBy: 2,
    tolerance: 0.5,
  },
  humidity: {
    kind: 'gauge',
    label: /*i18n*/ { id: 'metric.humidity', message: 'Humidity' },
    code: 'HUM',
    unit: '%',
    decimals: 1,
    range: { min: 0, max: 100 },
    names: `
      (rel(ative)?)?hum(i|id|idity|idityin|idite|edad|idade)?\\d*|hmd|rh\\d*|r h|% r ?f|umidade|umidita
      (luft)?feucht(e|igkeit)|(lucht)?vochtigheid|nem|kelembaban|رطوبه|رطوبت|湿度`,
    failures: [-999, -1, 0],
    lowestPlausible: 10,
    maxOffset: 20,
    // Some sensors never report more than 99 %.
    stuck: { fine: 6, whole: 24, restsIn: { min: 99, max: Number.POSITIVE_INFINITY } },
    limits: {
      humidity_high: { limit: 'humidityHigh', usual: 70, side: 'above', severity: 'warning' },
      humidity_low: { limit: 'humidityLow', usual: 40, side: 'below', severity: 'warning' },
    },
    endMargin: 2,
    tolerance: 1,
  },
  co2: {
    kind: 'gauge',
    label: /*i18n*/ { id: 'metric.co2', message: 'CO2 Level' },
    code: 'CO2',
    unit: 'ppm',
    decimals: 0,
    range: { min: 0, max: 40_000 },
    names: `
      co ?2(ppm)?|carbon ?dioxide|kohlendioxid|dioxyde de carbone|dioxido de carbono
      اكسيد كربون|二氧化碳`,
    failures: [-999, -1, 0],
    // Outdoor air holds more.
    lowestPlausible: 350,
    maxOffset: 1000,
    stuck: { fine: 6, whole: 12 },
    limits: { co2_high: { limit: 'co2High', usual: 1000, side: 'above', severity: 'critical' } },
    endMargin: 100,
    worseBy: 1000,
    tolerance: 500,
  },
  ammonia: {
    kind: 'gauge',
    label: /*i18n*/ { id: 'metric.ammonia', message: 'Ammonia Level' },
    code: 'NH3',
    unit: 'ppm',
    decimals: 1,
    range: { min: 0, max: 1000 },
    names: 'nh ?3(ppm)?|amm?oni?(a|ac|aca|aco|ak|aque)|امونيا|نشادر|氨气',
    failures: [-999, -1],
    maxOffset: 20,
    stuck: { fine: 6, whole: 24, restsIn: ZERO },
    limits: {
      ammonia_high: { limit: 'ammoniaHigh', usual: 25, side: 'above', severity: 'critical' },
      ammonia_warning: {
        limit: 'ammoniaWarning',
        usual: 10,
        side: 'above',
        severity: 'warning',
        outrankedBy: 'ammonia_high',
      },
    },
    endMargin: 1,
    worseBy: 10,
  },
  water: {
    kind: 'counter',
    label: /*i18n*/ { id: 'metric.water', message: 'Water' },
    code: 'WATER',
    unit: 'L',
    decimals: 0,
    range: { min: 0, max: 1e12 },
    failures: [-999, -1],
  },
  static_pressure: {
    kind: 'gauge',
    label: /*i18n*/ { id: 'metric.static_pressure', message: 'Static Pressure' },
    code: 'PRESSURE',
    unit: 'Pa',
    decimals: 0,
    range: { min: -500, max: 500 },
    failures: [-999],
    maxOffset: 25,
    stuck: { fine: 6, whole: 24, restsIn: ZERO },
    limits: {
      pressure_high: { limit: 'pressureHigh', side: 'above', severity: 'critical' },
      pressure_low: { limit: 'pressureLow', side: 'below', severity: 'critical' },
    },
    endMargin: 2,
    worseBy: 15,
  },
  light: {
    kind: 'gauge',
    label: /*i18n*/ { id: 'metric.light', message: 'Light' },
    code: 'LIGHT',
    unit: 'lx',
    decimals: 0,
    range: { min: 0, max: 200_000 },
    names: 'lux|illuminance|illumination|light ?(level|intensity)',
    failures: [-999, -1],
    maxOffset: 50,
    stuck: { fine: 24, whole: 24, restsIn: ZERO },
  },
  mains: {
    kind: 'contact',
    label: /*i18n*/ { id: 'metric.mains', message: 'Mains Power' },
    code: 'MAINS',
    unit: '',
    decimals: 0,
    range: { min: 0, max: 1 },
    states: ['low', 'normal'],
  },
  generator: {
    kind: 'contact',
    label: /*i18n*/ { id: 'metric.generator', message: 'Generator' },
    code: 'GENERATOR',
    unit: '',
    decimals: 0,
    range: { min: 0, max: 1 },
    states: ['normal', 'warning'],
  },
} as const satisfies Record<string, MetricFacts>;
