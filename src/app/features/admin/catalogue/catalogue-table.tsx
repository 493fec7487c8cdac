import { useLingui } from '@lingui/react/macro';
import { BatteryLow, BatteryMedium, Copy, Lock } from 'lucide-react';
import type { ReactElement } from 'react';
import type { CatalogueEntry } from '../../../../domain/api/catalogue';
import type { FleetDevice } from '../../../../domain/api/fleet';
import { toPlainDigits } from '../../../../domain/text/typed-number';
import { isolateName } from '../../../../i18n/isolate';
import { formatNumber } from '../../../../i18n/numbers';
import { Age } from '../../../../ui/age';
import { Badge } from '../../../../ui/badge';
import { useFormats } from '../../../../ui/farm-context';
import { Quantity } from '../../../../ui/quantity';
import { Table } from '../../../../ui/table';
import { EntryActions } from './entry-actions';
import { STATE_LOOKS } from './fleet-overview';
import '../../../kit/page/stacked-table.css';

/** A basic server gives only the catalogue's part. */
type Listed = CatalogueEntry & Partial<FleetDevice>;

interface RowProps {
  entry: Listed;
  /** False when the list is old, and so cannot tell who is connected. */
  isCurrent: boolean;
}

function Battery({
  entry: { battery, battery_low },
}: Pick<RowProps, 'entry'>): ReactElement | null {
  const { t } = useLingui();
  if (typeof battery !== 'number') return null;
  const level = <Quantity value={formatNumber(battery, 0)} unit="%" />;
  return battery_low ? (
    <Badge tone="warn" icon={BatteryLow}>
      {t`Battery low`} {level}
    </Badge>
  ) : (
    <Badge variant="quiet" icon={BatteryMedium}>
      <span className="visually-hidden">{t`Battery`}</span> {level}
    </Badge>
  );
}

function Status({ entry, isCurrent }: RowProps): ReactElement {
  const { t, i18n } = useLingui();
  if (!entry.is_active) return <Badge>{t`Inactive`}</Badge>;
  const connection = entry.online ? 'online' : 'offline';
  const state = entry.state ?? (entry.last_activity ? connection : 'unclaimed');
  const { name, icon, trouble } = STATE_LOOKS[state];
  return (
    <>
      <div className="catalogue-badges">
        {t`Active`}
        {isCurrent && state !== 'unclaimed' && (
          <Badge
            tone={state === 'online' ? 'ok' : trouble}
            variant={trouble ? 'soft' : 'quiet'}
            icon={icon}
          >
            {i18n._(name)}
          </Badge>
        )}
      </div>
      {state === 'offline' && entry.last_seen && (
        <div className="field-note">
          {t`Last seen:`} <Age since={entry.last_seen} />
        </div>
      )}
      <Battery entry={entry} />
    </>
  );
}

function Usage({ entry }: Pick<RowProps, 'entry'>): ReactElement {
  const { t } = useLingui();
  const count = entry.devices_count;
  return (
    <>
      <div className="catalogue-badges">
        {count > 0 ? t`Used (${count})` : t`Available`}
        {entry.reserved_for && <Badge icon={Lock}>{t`Reserved`}</Badge>}
      </div>
      {entry.used_by_devices && <bdi className="field-note">{entry.used_by_devices}</bdi>}
    </>
  );
}

function Holder({ entry: { farm, owner } }: Pick<RowProps, 'entry'>): ReactElement | null {
  if (!farm || !owner) return null;
  const { name, email, phone } = owner;
  return (
    <div className="fleet-holder">
      <bdi>{farm.name}</bdi>
      <span className="field-note">
        {name !== farm.name && <bdi>{name}</bdi>}
        {phone && (
          <a dir="ltr" href={`tel:${toPlainDigits(phone).replace(/[^\d+]/g, '')}`}>
            {phone}
          </a>
        )}
        {email && (
          <a dir="ltr" href={`mailto:${encodeURIComponent(email).replace('%40', '@')}`}>
            {email}
          </a>
        )}
      </span>
    </div>
  );
}

function Row({ entry, isCurrent }: RowProps): ReactElement {
  const { t, i18n } = useLingui();
  const formats = useFormats();
  const version = entry.firmware && isolateName(i18n, entry.firmware);
  return (
    <tr>
      <th scope="row">
        <bdi>{entry.device_serial}</bdi>
        {entry.twins?.map((twin) => {
          const serial = isolateName(i18n, twin);
          return <Badge key={twin} tone="warn" icon={Copy}>{t`Also ${serial}`}</Badge>;
        })}
      </th>
      <td data-label={t`Model`}>
        <bdi>{entry.device_model}</bdi>
        {version && <div className="field-note">{t`Firmware ${version}`}</div>}
      </td>
      <td data-label={t`Manufacturer`}>
        <bdi>{entry.manufacturer}</bdi>
      </td>
      <td data-label={t`Batch`}>
        <bdi>{entry.batch_number || t`N/A`}</bdi>
      </td>
      <td data-label={t`Status`}>
        <Status entry={entry} isCurrent={isCurrent} />
      </td>
      <td data-label={t`Usage`}>
        <Usage entry={entry} />
      </td>
      {entry.state && (
        <td data-label={t`Farm`}>
          <Holder entry={entry} />
        </td>
      )}
      <td data-label={t`Created`}>
        <time dateTime={entry.created_at}>{formats.date(Date.parse(entry.created_at))}</time>
      </td>
      <td>
        <EntryActions entry={entry} />
      </td>
    </tr>
  );
}

interface CatalogueTableProps extends Pick<RowProps, 'isCurrent'> {
  entries: readonly Listed[];
}

export function CatalogueTable({ entries, isCurrent }: CatalogueTableProps): ReactElement {
  const { t } = useLingui();
  const columns = [
    t`Serial`,
    t`Model`,
    t`Manufacturer`,
    t`Batch`,
    t`Status`,
    t`Usage`,
    ...(entries[0]?.state ? [t`Farm and owner`] : []),
    t`Created`,
    t`Actions`,
  ];
  return (
    <Table label={t`Registered Devices`} headings={columns}>
      <tbody className="catalogue-rows stacked-rows">
        {entries.map((entry) => (
          <Row key={entry.id} entry={entry} isCurrent={isCurrent} />
        ))}
      </tbody>
    </Table>
  );
}
