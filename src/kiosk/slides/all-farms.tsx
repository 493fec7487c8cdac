import { useLingui } from '@lingui/react/macro';
import { Warehouse } from 'lucide-react';
import type { CSSProperties, ReactElement } from 'react';
import type { OverviewFarm } from '../../domain/api/overview';
import type { Summary } from '../../domain/api/summary';
import { needsALook } from '../../domain/codes/standings';
import type { ShownHouse } from '../../domain/condition/shown-house';
import { byName } from '../../domain/text/name-order';
import { pageOf } from '../../domain/text/pages';
import { isolateName } from '../../i18n/isolate';
import { nameShortener } from '../../i18n/short-names';
import { farmsIn } from '../../store/overview-client';
import { StateMessage } from '../../ui/state-message';
import {
  farmNote,
  type TroubledHouse,
  troubledHouses,
  useLook,
} from '../../widgets/farms/farm-look';
import { type Grid, gridStyle } from '../../widgets/tiles/grid';
import { Lead } from '../../widgets/tiles/house-tile';
import { Tile } from '../../widgets/tiles/tile';
import { useHouseState } from '../../widgets/tiles/use-house-state';
import type { OfficeLayout } from '../rotation/office-layout';
import './all-farms.css';

const MAX_FARM_NAME = 24;
const MAX_HOUSE_NAME = 16;
/** Of the wall's smallest text, and of the words around a tile's other houses. */
const LETTER_EM = 0.55;
const BESIDE_NAMES_EM = 10;
const MAX_HOUSE_MARKS = 24;

interface FarmTileProps {
  farm: OverviewFarm;
  name: ReactElement;
}

interface TroubledTileProps extends FarmTileProps {
  worst: ShownHouse;
  houses: readonly TroubledHouse[];
  /** In em of the wall's smallest text. */
  width: number;
}

/** Its worst house's number leads, and the others in trouble are named. */
function TroubledTile({ farm, name, worst, houses, width }: TroubledTileProps): ReactElement {
  const { t, i18n } = useLingui();
  const state = useHouseState(worst);
  const { word } = useLook()(farm);
  const shorten = nameShortener(
    farm.houses.map((house) => house.name),
    MAX_HOUSE_NAME,
  );
  const [first, ...others] = houses.map((house) => isolateName(i18n, shorten(house.name)));
  const joined = (count: number): string => others.slice(0, count).join(' · ');
  const room = (width - BESIDE_NAMES_EM) / LETTER_EM;
  const named = others.filter((_, place) => joined(place + 1).length <= room).length;
  const [names, count] = [joined(named), others.length - named];
  const some = count > 0 ? t`Also ${names}, and ${count} more` : t`Also ${names}`;
  return (
    <Tile
      state={state}
      size="full"
      name={name}
      lead={<Lead house={worst} metric={state.lead} />}
      note={`${first} · ${state.text || word}`}
      foot={others.length > 0 && (names ? some : t`And ${count} more`)}
    />
  );
}

/** A mark for each house, since no one number speaks for a calm farm. */
function QuietTile({ farm, name }: FarmTileProps): ReactElement {
  const { i18n } = useLingui();
  const lookOf = useLook();
  const state = lookOf(farm);
  const marks = (
    <div className="farm-tile-houses" aria-hidden="true">
      {farm.houses.slice(0, MAX_HOUSE_MARKS).map((house) => (
        <Warehouse key={house.id} data-tone={lookOf(house).tone} />
      ))}
    </div>
  );
  const note = state.look === 'hatched' ? '' : farmNote(i18n, farm);
  return <Tile state={state} size="full" name={name} lead={marks} note={note || state.word} />;
}

function scaledStyle(grid: Grid): CSSProperties {
  return { ...gridStyle({ ...grid, gap: grid.gap / grid.scale }), fontSize: `${grid.scale}em` };
}

interface ChipsProps {
  /** By name. */
  farms: readonly OverviewFarm[];
  page: number;
  layout: NonNullable<OfficeLayout['chips']>;
}

function Chips({ farms, page, layout }: ChipsProps): ReactElement {
  const { t } = useLingui();
  const lookOf = useLook();
  const shorten = nameShortener(
    farms.map(({ name }) => name),
    layout.maxName,
  );
  const style = { ...scaledStyle(layout), height: `${layout.height / layout.scale}em` };
  return (
    <ul className="farm-chips" aria-label={t`All farms`} style={style}>
      {pageOf(farms, layout.perPage, page).map((farm) => {
        const { tone, look, icon, word } = lookOf(farm);
        return (
          <li key={farm.id} data-farm={farm.id} data-tone={tone} data-look={look}>
            {icon}
            <bdi>{shorten(farm.name)}</bdi>
            <span className="visually-hidden"> {word}</span>
          </li>
        );
      })}
    </ul>
  );
}

interface AllFarmsProps {
  summary: Summary;
  page: number;
  layout: OfficeLayout;
}

/** Each farm keeps its place, by name. Among many, those in trouble also get a large tile, worst first. */
export function AllFarms({ summary, page, layout: { tiles, chips } }: AllFarmsProps): ReactElement {
  const { t } = useLingui();
  const farms = farmsIn(summary) ?? [];
  if (farms.length === 0) {
    return (
      <div className="kiosk-message">
        <StateMessage icon={Warehouse} title={t`No farms yet`}>
          {t`A farm appears here by itself once its owner has joined the organisation.`}
        </StateMessage>
      </div>
    );
  }
  const named = [...farms].sort(byName);
  const shorten = nameShortener(
    farms.map(({ name }) => name),
    MAX_FARM_NAME,
  );

  function tileOf(farm: OverviewFarm): ReactElement {
    const houses = troubledHouses(farm, summary);
    const worst = houses[0]?.shown;
    const name = (
      <h3 data-farm={farm.id}>
        <bdi>{shorten(farm.name)}</bdi>
      </h3>
    );
    if (!worst) return <QuietTile key={farm.id} farm={farm} name={name} />;
    return (
      <TroubledTile
        key={farm.id}
        farm={farm}
        name={name}
        worst={worst}
        houses={houses}
        width={tiles?.cell.width ?? 0}
      />
    );
  }

  return (
    <>
      {tiles && (
        <div className="tile-grid farm-tiles" style={scaledStyle(tiles)}>
          {pageOf(chips ? farms.filter(needsALook) : named, tiles.perPage, page).map(tileOf)}
        </div>
      )}
      {chips && <Chips farms={named} page={page} layout={chips} />}
    </>
  );
}
