import { anyWord, plainWords } from '../../domain/text/plain-words';

const TIME = anyWord(`
  (date|unix|local|utc)?time(stamp)?|date|day|stamp|ts|dt|epoch|unix|utc|created|recorded|observed
  last (changed|updated)|\\w+ed at|data|hora|horario|fecha|datum|(uhr)?zeit(stempel)?|heure|horodatage
  tijd|ora|tarih|saat|waktu|و?(ال)?(تاريخ|وقت|زمن)|زمني|ساعه|توقيت|时间|日期`);
const VALUE = /^(value|val|state|reading|result|valor|valeur|valore|wert|messwert|قيمه|قراءه)$/;
const UNIT = /(^| )(units?|uom|unit of measurement|unidade?|unite|einheit|وحده)$/;

export const HOUSE_WORDS =
  'house|barn|shed|room|aviario|galpao|galpon|nave|stall|batiment|عنبر|حظيره';

const PROBE = /^((اسم|رقم) )?(probe|sond[ae]|مجس) ?(id|name|no|nr|number)?$/;
const SENSOR = /^((اسم|رقم|معرف) )?(sensor|channel|capteur|حساس|مستشعر) ?(id|name|no|nr|number)?$/;

const SOURCE = new RegExp(
  `^((اسم|رقم|معرف) )?(${[
    'device|dev|sensor|logger|node|station|probe|module|collector|channel|serial|mac|entity',
    'location|site|farm|coletor|dispositivo|gerat|appareil|capteur|جهاز|حساس|مستشعر|مزرعه',
    HOUSE_WORDS,
  ].join('|')}) ?(id|name|no|nr|number|eui|address)?$`,
);

export const namesTime = (name: string): boolean => TIME.test(plainWords(name));

/** The one column of values, in a table that has a row for each metric. */
export const namesValue = (name: string): boolean => VALUE.test(plainWords(name));

export const namesUnit = (name: string): boolean => UNIT.test(plainWords(name));

/** A column that says which device or house a row comes from. */
export const namesSource = (name: string): boolean => SOURCE.test(plainWords(name));

/** A column that says which probe of one device a row comes from. */
export const namesProbe = (name: string): boolean => PROBE.test(plainWords(name));

/** People call a whole device so too. */
export const namesSensor = (name: string): boolean => SENSOR.test(plainWords(name));
