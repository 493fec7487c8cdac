import { useLingui } from '@lingui/react/macro';
import { GripVertical, X } from 'lucide-react';
import { type ComponentProps, type ReactElement, useId, useRef, useState } from 'react';
import type { House, HouseSensor } from '../../../domain/api/houses';
import { findHouse } from '../../../domain/condition/shown-house';
import { isTrouble } from '../../../domain/metrics/status';
import { isolateName } from '../../../i18n/isolate';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { useFarmStore } from '../../../ui/farm-context';
import { StatusIcon } from '../../../ui/icons';
import { isProbe, type Position } from '../../../widgets/floor-plan/places';
import { Warmth } from '../../../widgets/floor-plan/warmth';
import { useMay } from '../../base/access';
import { ActionError } from '../../kit/actions/failure-notice';
import { type Action, useAction } from '../../kit/actions/use-action';
import { SensorValue, sensorName, sensorPath, toneOf } from './sensor-value';

const STEP = 0.05;
const ARROWS: Partial<Record<string, Position>> = {
  ArrowLeft: { x: -STEP, y: 0 },
  ArrowRight: { x: STEP, y: 0 },
  ArrowUp: { x: 0, y: -STEP },
  ArrowDown: { x: 0, y: STEP },
};
/** A finger that moves less than this has tapped. */
const MIN_DRAG_PX = 5;
/** Along the middle first, where probes usually hang. */
const SPOTS = [0.5, 0, 1].flatMap((y) => [0, 0.25, 0.5, 0.75, 1].map((x) => ({ x, y })));

function onFloor({ x, y }: Position): Position {
  const share = (n: number): number => Math.round(Math.min(1, Math.max(0, n)) * 100) / 100;
  return { x: share(x), y: share(y) };
}

function freeSpot(taken: readonly Position[]): Position {
  const isFree = (spot: Position): boolean =>
    taken.every(({ x, y }) => Math.abs(x - spot.x) > 0.15 || Math.abs(y - spot.y) > 0.3);
  return SPOTS.find(isFree) ?? { x: 0.5, y: 0.5 };
}

interface Placing {
  action: Action;
  positionOf(sensor: HouseSensor): Position | null;
  move(sensor: HouseSensor, to: Position | null): void;
}

/** A move shows at once. Moves are saved one at a time, so that a held key's last one wins. */
function usePlacing(): Placing {
  const store = useFarmStore();
  const action = useAction();
  const unsaved = useRef(new Map<string, Position | null>()).current;
  const [shown, setShown] = useState<Partial<Record<string, Position | null>>>({});

  async function saveAll(): Promise<void> {
    try {
      while (unsaved.size > 0) {
        for (const [path, position] of unsaved) {
          unsaved.delete(path);
          await store.client.request(path, { method: 'PUT', body: { position } });
        }
        await store.refresh();
      }
    } finally {
      unsaved.clear();
      setShown({});
    }
  }

  return {
    action,
    positionOf({ id, position }) {
      const moved = shown[id];
      return moved === undefined ? position : moved;
    },
    move(sensor, to) {
      unsaved.set(sensorPath(sensor), to);
      setShown((before) => ({ ...before, [sensor.id]: to }));
      void action.run(saveAll);
    },
  };
}

function Marker({ house, sensor }: { house: House; sensor: HouseSensor }): ReactElement {
  const { i18n } = useLingui();
  const { status } = sensor;
  return (
    <>
      <span className="plan-marker-value">
        {isTrouble(status) && status !== 'not_connected' && <StatusIcon status={status} />}
        <SensorValue house={house} of={sensor} />
      </span>{' '}
      <bdi className="plan-marker-name">{sensorName(i18n, sensor)}</bdi>
    </>
  );
}

export function HousePlan({ house }: { house: House }): ReactElement | null {
  const { t, i18n } = useLingui();
  const mayManage = useMay('manage');
  const { action, positionOf, move } = usePlacing();
  const summary = useFarmStore().summary.value.data;
  const shown = summary && findHouse(summary, house.id);
  const hintId = useId();
  const floor = useRef<HTMLDivElement>(null);
  const press = useRef({ x: 0, y: 0, hasMoved: false });
  /** The probe whose button is about to be replaced by another, which then takes the focus. */
  const follow = useRef<string>(null);
  const [drag, setDrag] = useState<{ sensor: HouseSensor; to: Position | null }>();
  const [chosenId, setChosenId] = useState<string>();

  const probes = house.sensors.filter(isProbe);
  const placed = probes.filter(positionOf);
  const waiting = probes.filter((sensor) => !positionOf(sensor));
  const chosen = placed.find(({ id }) => id === chosenId);
  if ((mayManage ? probes : placed).length === 0) return null;

  function put(sensor: HouseSensor, to: Position | null): void {
    follow.current = sensor.id;
    move(sensor, to);
  }

  /** Null outside the walls. The floor is set in from them, to leave room for a marker. */
  function pointedAt(x: number, y: number): Position | null {
    const area = floor.current?.getBoundingClientRect();
    const walls = floor.current?.parentElement?.getBoundingClientRect();
    if (!area || !walls) return null;
    if (x < walls.left || x > walls.right || y < walls.top || y > walls.bottom) return null;
    return onFloor({ x: (x - area.left) / area.width, y: (y - area.top) / area.height });
  }

  const draggable = (sensor: HouseSensor): ComponentProps<'button'> => ({
    ref(button) {
      if (!button || follow.current !== sensor.id) return;
      follow.current = null;
      button.focus({ preventScroll: true });
    },
    onPointerDown({ button, currentTarget, pointerId, clientX, clientY }) {
      if (button !== 0) return;
      currentTarget.setPointerCapture(pointerId);
      press.current = { x: clientX, y: clientY, hasMoved: false };
    },
    onPointerMove({ currentTarget, pointerId, clientX, clientY }) {
      if (!currentTarget.hasPointerCapture(pointerId)) return;
      const { x, y, hasMoved } = press.current;
      if (!hasMoved && Math.hypot(clientX - x, clientY - y) < MIN_DRAG_PX) return;
      press.current.hasMoved = true;
      setDrag({ sensor, to: pointedAt(clientX, clientY) });
    },
    onPointerUp({ currentTarget, pointerId, clientX, clientY }) {
      const isDrop = currentTarget.hasPointerCapture(pointerId) && press.current.hasMoved;
      const to = isDrop && pointedAt(clientX, clientY);
      if (to) put(sensor, to);
      setDrag(undefined);
    },
    onPointerCancel: () => setDrag(undefined),
  });

  const lookOf = (sensor: HouseSensor) => {
    const at = (drag?.sensor.id === sensor.id && drag.to) || positionOf(sensor);
    return {
      className: 'plan-marker',
      'data-tone': toneOf(sensor, house),
      title: sensorName(i18n, sensor),
      style: at ? { left: `${at.x * 100}%`, top: `${at.y * 100}%` } : undefined,
    };
  };

  const fixedMarker = (sensor: HouseSensor): ReactElement => (
    <span key={sensor.id} {...lookOf(sensor)}>
      <Marker house={house} sensor={sensor} />
    </span>
  );

  const movableMarker = (sensor: HouseSensor): ReactElement => (
    <button
      key={sensor.id}
      type="button"
      aria-describedby={hintId}
      onFocus={() => setChosenId(sensor.id)}
      onClick={() => setChosenId(sensor.id)}
      onKeyDown={(event) => {
        const [from, step] = [positionOf(sensor), ARROWS[event.key]];
        if (event.key === 'Delete') put(sensor, null);
        if (!from || !step) return;
        event.preventDefault();
        move(sensor, onFloor({ x: from.x + step.x, y: from.y + step.y }));
      }}
      {...lookOf(sensor)}
      {...draggable(sensor)}
    >
      <Marker house={house} sensor={sensor} />
    </button>
  );

  function trayButton(sensor: HouseSensor): ReactElement {
    const name = sensorName(i18n, sensor);
    return (
      <Button
        key={sensor.id}
        className="plan-probe"
        icon={GripVertical}
        aria-label={t`Place ${name} on the plan`}
        // A drag that ends outside the walls is followed by a click. A key's click has no detail.
        onClick={({ detail }) => {
          if (detail > 0 && press.current.hasMoved) return;
          put(sensor, freeSpot(placed.flatMap((each) => positionOf(each) ?? [])));
        }}
        {...draggable(sensor)}
      >
        <bdi>{name}</bdi>
      </Button>
    );
  }

  const title = t`Plan`;
  const name = chosen ? isolateName(i18n, sensorName(i18n, chosen)) : '';
  const hint = t`Drag each probe to where it hangs, or press it and use the arrow keys.`;
  return (
    <Card aria-label={title} title={title} subtitle={mayManage && <span id={hintId}>{hint}</span>}>
      {/* A picture of a building, which is the same way round in every language. */}
      <div className="plan" dir="ltr">
        <div className="plan-warmth">
          <div>
            {placed.map((sensor) => {
              const at = positionOf(sensor);
              return (
                shown && at && <Warmth key={sensor.id} house={shown} sensor={sensor} at={at} />
              );
            })}
          </div>
        </div>
        <div className="plan-floor" ref={floor}>
          {placed.map(mayManage ? movableMarker : fixedMarker)}
          {drag?.to && !positionOf(drag.sensor) && fixedMarker(drag.sensor)}
        </div>
      </div>
      <ActionError action={action} title={t`Operation failed`} />
      {mayManage && (
        <div className="house-buttons">
          {waiting.map(trayButton)}
          {chosen && (
            <Button variant="quiet" icon={X} onClick={() => put(chosen, null)}>
              {t`Take ${name} off the plan`}
            </Button>
          )}
        </div>
      )}
    </Card>
  );
}
