import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import type { House } from '../../../domain/api/houses';
import { MAX_AGE_DAYS, MAX_DAYS_AHEAD } from '../../../domain/flocks/stays';
import { Checkbox } from '../../../ui/checkbox';
import { useFarmStore } from '../../../ui/farm-context';
import { TextField } from '../../../ui/text-field';
import { type DraftDays, daysBetween, daysOf, type FlockDraft, faultOf } from './flock-draft';
import { useBirdHouses } from './use-flocks';

interface DraftProps {
  draft: FlockDraft;
  onChange: (change: Partial<FlockDraft>) => void;
}

function toggled(ids: readonly string[], id: string, isOn: boolean): string[] {
  return [...ids.filter((each) => each !== id), ...(isOn ? [id] : [])];
}

/** Says what ticking or unticking it will do to the birds that are there. */
function HouseBox({
  house,
  draft,
  onChange,
}: DraftProps & { house: Pick<House, 'id' | 'name'> }): ReactElement {
  const { t } = useLingui();
  const devices = useFarmStore().summary.value.data?.latest_readings;
  const present = devices?.find(({ house_id }) => house_id === house.id)?.flock;
  const stay = draft.flock?.stays.find(({ house_id }) => house_id === house.id);
  const isChosen = draft.houses.includes(house.id);
  const isLeaving = !isChosen && stay?.state === 'current';
  const isMistake = draft.mistakes.includes(house.id);

  function hint(): string | undefined {
    if (isLeaving && !isMistake) return t`The flock leaves today, and stays in the report.`;
    if (!isChosen && stay) return t`Its days are removed from this flock.`;
    if (!present || present.id === draft.flock?.id) return undefined;
    if (!isChosen) return t`Has a flock.`;
    return daysBetween(daysOf(draft, house.id).placedOn, draft.today) > present.day
      ? t`Comes before the flock that is there now.`
      : t`Replaces the flock that is there now.`;
  }

  return (
    <div className="flock-house">
      <Checkbox
        label={<bdi>{house.name}</bdi>}
        hint={hint()}
        checked={isChosen}
        onChange={(isOn) => onChange({ houses: toggled(draft.houses, house.id, isOn) })}
      />
      {isLeaving && (
        <Checkbox
          label={t`It was entered by mistake`}
          checked={isMistake}
          onChange={(isOn) => onChange({ mistakes: toggled(draft.mistakes, house.id, isOn) })}
        />
      )}
    </div>
  );
}

interface DayFieldsProps {
  draft: FlockDraft;
  days: DraftDays;
  /** The house, where each has its own. */
  name?: string;
  isChecked: boolean;
  onChange: (days: DraftDays) => void;
}

function DayFields({ draft, days, name, isChecked, onChange }: DayFieldsProps): ReactElement {
  const { t } = useLingui();
  const { placedOn, endedOn } = days;
  const fault = isChecked && faultOf(draft, days);
  const errors = {
    blank: t`Choose a date.`,
    too_early: t`That is more than ${MAX_AGE_DAYS} days of age. Check the year, or give the last day.`,
    too_late: t`That is more than ${MAX_DAYS_AHEAD} days ahead.`,
    ends_first: t`A flock cannot end before it is placed.`,
    ends_ahead: t`The last day cannot be after today.`,
  };
  const isOfEnd = fault === 'ends_first' || fault === 'ends_ahead';
  return (
    <fieldset className="house-picker flock-days" aria-label={name}>
      {name && (
        <strong>
          <bdi>{name}</bdi>
        </strong>
      )}
      <TextField
        type="date"
        label={t`Placed on`}
        hint={!name && t`This is day 0.`}
        error={fault && !isOfEnd && errors[fault]}
        value={placedOn}
        onChange={(event) => onChange({ placedOn: event.target.value, endedOn })}
      />
      <TextField
        type="date"
        label={t`Last day (optional)`}
        hint={!name && t`For birds that have left.`}
        error={isOfEnd && errors[fault]}
        max={draft.today}
        value={endedOn}
        onChange={(event) => onChange({ placedOn, endedOn: event.target.value })}
      />
    </fieldset>
  );
}

/** A flock's houses, and its days in all of them or in each. */
export function FlockHouses({
  isChecked,
  ...props
}: DraftProps & { isChecked: boolean }): ReactElement {
  const { t } = useLingui();
  const { draft, onChange } = props;
  const { ownDays } = draft;
  const live = useBirdHouses();
  const former = (draft.flock?.stays ?? [])
    .filter(({ house_id }) => !live.some(({ id }) => id === house_id))
    .map(({ house_id, house_name }) => ({ id: house_id, name: house_name }));
  const houses = [...live, ...former];
  const chosen = houses.filter(({ id }) => draft.houses.includes(id));
  const invalid = isChecked && chosen.length === 0;
  return (
    <>
      <fieldset className="house-picker" aria-invalid={invalid || undefined} tabIndex={-1}>
        <legend className="field-label">{t`Houses`}</legend>
        <div className="flock-houses">
          {houses.map((house) => (
            <HouseBox key={house.id} house={house} {...props} />
          ))}
        </div>
        {invalid && <p className="field-note field-error">{t`Choose at least one house.`}</p>}
      </fieldset>
      {(chosen.length > 1 || ownDays) && (
        <Checkbox
          label={t`Each house has its own days`}
          checked={ownDays !== null}
          onChange={(isOn) => onChange({ ownDays: isOn ? {} : null })}
        />
      )}
      {ownDays ? (
        chosen.map(({ id, name }) => (
          <DayFields
            key={id}
            {...{ draft, name, isChecked }}
            days={daysOf(draft, id)}
            onChange={(days) => onChange({ ownDays: { ...ownDays, [id]: days } })}
          />
        ))
      ) : (
        <DayFields draft={draft} days={draft} isChecked={isChecked} onChange={onChange} />
      )}
    </>
  );
}
