import { expect, test } from 'vitest';
import { searchDevices } from '../../../../src/app/features/devices/devices-page';

const blank = { device_serial: '', device_model: '', location: null };
const DEVICES = [
  { ...blank, device_id: 'house-12', name: 'North  House' },
  { ...blank, device_id: 'b', name: 'عنبر الأمهات' },
];

test.each([
  ['١٢', 'house-12'],
  ['north house', 'house-12'],
  ['الامهات', 'b'],
])('a search for %s finds the device as the table of readings does', (search, id) => {
  expect(searchDevices(DEVICES, search).map((device) => device.device_id)).toEqual([id]);
});
