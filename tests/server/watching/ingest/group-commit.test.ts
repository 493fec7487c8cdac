import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { beforeEach, expect, it, vi } from 'vitest';
import { createGroupCommit } from '../../../../src/server/watching/ingest/group-commit';

beforeEach(() => {
  const spies = [
    vi.spyOn(performance, 'now').mockReturnValue(1000),
    vi.spyOn(timers, 'setTimeout').mockResolvedValue(undefined),
  ];
  syncBuiltinESMExports();
  return () => {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  };
});

/** Gives the devices of each commit so far, and a way to send a reading from each of some. */
function start() {
  const commits: number[][] = [];
  const submit = createGroupCommit(
    (work) => work(undefined as never),
    async (_, jobs) => {
      commits.push(jobs.map(({ device }) => device));
      return jobs;
    },
  );
  const send = (...devices: number[]) =>
    Promise.all(devices.map((device) => submit({ device, readings: 1 })));
  return { commits, send };
}

it("lets a fleet's trickle wait 25 ms for a commit to share", async () => {
  const { commits, send } = start();
  await send(1, 2);
  let wake = () => {};
  vi.mocked(timers.setTimeout).mockReturnValueOnce(new Promise((resolve) => (wake = resolve)));

  const third = send(3);
  for (let turn = 0; turn < 10; turn += 1) await timers.setImmediate();
  const fourth = send(4);
  wake();
  await Promise.all([third, fourth]);

  expect(vi.mocked(timers.setTimeout).mock.calls).toEqual([[25]]);
  expect(commits).toEqual([
    [1, 2],
    [3, 4],
  ]);
});

it.each([
  ['a small farm, whose devices report one at a time', [1], 2],
  ['a sender that came straight back', [1, 2], 2],
  ['a crowd, whose commits are full enough', Array.from({ length: 25 }, (_, at) => at), 99],
])('does not hold up %s', async (_, before, next) => {
  const { commits, send } = start();
  await send(...before);
  await send(next);

  expect(timers.setTimeout).not.toHaveBeenCalled();
  expect(commits).toEqual([before, [next]]);
});
