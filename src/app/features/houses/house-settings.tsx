import { useLingui } from '@lingui/react/macro';
import { SlidersHorizontal } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { House } from '../../../domain/api/houses';
import type { HouseSettings } from '../../../domain/api/settings';
import { FROST_RANGE } from '../../../domain/flocks/modes';
import {
  findLimitProblems,
  LIMIT_ALARMS,
  LIMIT_METRICS,
  OPTIONAL_LIMIT_NAMES,
  type OptionalLimitName,
} from '../../../domain/metrics/limits';
import { type AnyMetric, SENSOR_RANGES, UNITS } from '../../../domain/metrics/metrics';
import { metricLabel } from '../../../i18n/metric-text';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { useMay } from '../../base/access';
import { deviceSettingsPath, housePath } from '../../base/paths';
import { NumberField, type NumberRule, readNumber } from '../../kit/fields/number-field';
import { FormRow } from '../../kit/forms/form';
import { SettingsForm } from '../../kit/forms/settings-form';
import { Loaded } from '../../kit/page/loaded';

type Name = OptionalLimitName | 'frostBelow';

function metricOf(name: Name): AnyMetric {
  return name === 'frostBelow' ? 'temperature' : LIMIT_METRICS[name];
}

function ruleOf(name: Name): NumberRule {
  return name === 'frostBelow' ? FROST_RANGE : SENSOR_RANGES[metricOf(name)];
}

interface FieldsProps {
  path: string;
  names: readonly Name[];
  saved: HouseSettings;
}

/** The settings that a house may do without: a blank one is null. */
function OptionalSettings({ path, names, saved }: FieldsProps): ReactElement {
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  const mayManage = useMay('manage');
  const [edits, setEdits] = useState<Partial<Record<Name, string>>>({});
  const [wasTried, setTried] = useState(false);

  const change: Partial<Record<Name, number | null>> = {};
  for (const name of names) {
    const text = edits[name];
    if (text !== undefined) change[name] = readNumber(text, ruleOf(name));
  }
  const invalid = names.filter((name) => change[name] === null && edits[name]?.trim());
  const outOfOrder: string[] = findLimitProblems({ ...saved, ...change }).map(({ field }) => field);

  async function save(): Promise<boolean> {
    setTried(true);
    if (invalid.length + outOfOrder.length > 0) return false;
    await store.client.request(path, { method: 'PUT', body: change });
    await store.refresh();
    setEdits((current) => (current === edits ? {} : current));
    setTried(false);
    return true;
  }

  function wordsOf(name: Name): { label: string; placeholder: string; hint?: string } {
    if (name === 'frostBelow') {
      const hint = t`While the house is marked as empty, it still alarms under this. Blank is off.`;
      return { label: t`Frost alarm`, placeholder: t`Off`, hint };
    }
    const metric = metricLabel(i18n, metricOf(name));
    const rule = Object.values(LIMIT_ALARMS).find(({ limit }) => limit === name);
    const label = rule?.side === 'below' ? t`${metric}, low limit` : t`${metric}, high limit`;
    return { label, placeholder: t`No limit` };
  }

  const fields = (
    <FormRow>
      {names.map((name) => (
        <NumberField
          key={name}
          {...wordsOf(name)}
          unit={UNITS[metricOf(name)]}
          rule={ruleOf(name)}
          disabled={!mayManage}
          value={edits[name] ?? String(saved[name] ?? '')}
          invalid={wasTried && invalid.includes(name)}
          error={wasTried && outOfOrder.includes(name) && t`Must be below the high limit.`}
          onChange={(text) => setEdits({ ...edits, [name]: text })}
        />
      ))}
    </FormRow>
  );
  return mayManage ? <SettingsForm onSave={save}>{fields}</SettingsForm> : fields;
}

interface HouseSettingsCardProps {
  house: House;
  /** Any of its devices, whose settings screen holds the limits that every house has. */
  deviceId: string;
}

export function HouseSettingsCard(props: HouseSettingsCardProps): ReactElement | null {
  const { house, deviceId } = props;
  const { t } = useLingui();
  const mayManage = useMay('manage');
  const path = `${housePath(house.id)}/settings`;
  const resource = useFarmStore().resource<{ data: HouseSettings }>(path).value;
  const names = [...OPTIONAL_LIMIT_NAMES, 'frostBelow' as const].filter((name) =>
    house.sensors.some(({ metric, use }) => metric === metricOf(name) && use === 'alarm'),
  );
  if (names.length === 0 && !mayManage) return null;
  const title = t`Settings`;
  const limits = mayManage && (
    <Link href={deviceSettingsPath(deviceId)} className="button button-secondary">
      <SlidersHorizontal />
      {t`Air limits and delay`}
    </Link>
  );
  return (
    <Card aria-label={title} title={title} aside={limits}>
      {names.length > 0 && (
        <Loaded resource={resource} failureTitle={t`Unable to Load Data`}>
          {({ data }) => <OptionalSettings path={path} names={names} saved={data} />}
        </Loaded>
      )}
    </Card>
  );
}
