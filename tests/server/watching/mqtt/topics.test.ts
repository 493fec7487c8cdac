import { expect, it } from 'vitest';
import { filtersOverlap } from '../../../../src/domain/devices/senders';
import { createSizeCheck } from '../../../../src/server/watching/mqtt/connection';
import {
  tasmotaCommandTopic,
  wordCommand,
} from '../../../../src/server/watching/mqtt/send-commands';

it.for<[string, string, boolean]>([
  ['a/+/c', 'a/b/+', true],
  ['a/#', 'a', true],
  ['a/+', 'a', false],
  ['a/+', 'a/b/c', false],
  ['a/b', 'a/B', false],
])('the filters %s and %s overlap: %s', ([a, b, overlap]) => {
  expect([filtersOverlap(a, b), filtersOverlap(b, a)]).toEqual([overlap, overlap]);
});

it.for([
  ['cmnd/barn/#', 'cmnd/barn/Restart 1'],
  ['barn/cmnd/#', 'barn/cmnd/Restart 1'],
  ['v1/devices/me/rpc/request/+', 'v1/devices/me/rpc/request/7 {"method":"restart","params":{}}'],
  ['barn/button/restart/command', 'barn/button/restart/command PRESS'],
  ['barn/commands', 'barn/commands {"id":"c1","type":"restart"}'],
  ['barn/button/factory_reset/command', null],
  ['homeassistant/status', null],
] as const)('a restart for a device that listens on %s is %s', ([filter, expected]) => {
  const worded = wordCommand([filter], { number: 7, id: 'c1', type: 'restart' });
  expect(worded && `${worded.topic} ${worded.payload}`).toBe(expected);
});

it("Tasmota's command topic follows from a topic that names one device", () => {
  const topics = ['tele/barn/SENSOR', 'barn/tele/#', 'tele/+/SENSOR', 'tele/#', 'barn/air'];
  expect(topics.map(tasmotaCommandTopic)).toEqual([
    'cmnd/barn/Restart',
    'barn/cmnd/Restart',
    null,
    null,
    null,
  ]);
});

it('a packet over the limit is seen at its header, wherever the bytes are parted', () => {
  const allowed = [0xc0, 0, 0x30, 0xc8, 1, ...Array(200).fill(0xff)];
  const bytes = Uint8Array.from([...allowed, 0x30, 0xc9, 1]);
  for (let cut = 1; cut < bytes.length; cut += 1) {
    const isTooLarge = createSizeCheck(200);
    expect([bytes.subarray(0, cut), bytes.subarray(cut)].map(isTooLarge)).toEqual([false, true]);
  }
});
