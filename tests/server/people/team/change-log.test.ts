import { expect, it } from 'vitest';
import type { Caller, Json } from '../../../support/api';
import { describeServer } from '../../../support/both-databases';
import { addHouse, expectError, MINUTE } from '../../../support/house';
import { addMember } from '../../../support/team';

const logOf = async (farm: Caller): Promise<Json[]> => (await farm.get('/team/changes')).changes;

describeServer('the log of changes', (server) => {
  it('says who moved a limit, when, and from what to what, and skips what changed nothing', async () => {
    const { farm, device, set } = await addHouse(server, { name: 'House 1' });
    const manager = await addMember(server, farm, 'manager');
    await manager.put(`${device.path}/settings`, { temperatureHigh: 33, co2High: 1000 });
    await set({ temperatureHigh: 33 });
    await expect(set({ temperatureHigh: 5 })).rejects.toThrow('limits_out_of_order');
    expect((await logOf(farm))[0]).toEqual({
      id: expect.any(Number),
      at: server.clock.iso(),
      by: manager.username,
      action: 'limits_changed',
      subject: 'House 1',
      fields: [{ field: 'temperatureHigh', from: 30, to: 33 }],
    });
  });

  it('says who moved a calibration offset, which shifts every later reading', async () => {
    const { farm, device } = await addHouse(server, { name: 'House 1' });
    await farm.put(`${device.path}/connection`, { offsets: { temperature: -0.5 } });
    await farm.put(`${device.path}/connection`, { offsets: { temperature: -0.5, co2: 0 } });
    expect((await logOf(farm))[0]).toMatchObject({
      action: 'connection_changed',
      subject: 'House 1',
      fields: [{ field: 'temperatureOffset', from: 0, to: -0.5 }],
    });
  });

  it("follows a flock's life and a house's mode", async () => {
    const { farm, device } = await addHouse(server, { device_id: 'h1', name: 'House 1' });
    const { id } = await farm.post('/flocks', {
      devices: ['h1'],
      placed_on: '2026-06-01',
      preset: 'ross',
    });
    await farm.put(`/flocks/${id}`, { name: 'June', alarms: { above: 4 } });
    await farm.put(`${device.path}/mode`, { mode: 'paused', minutes: 30 });
    await farm.post(`/flocks/${id}/end`);
    await farm.delete(`/flocks/${id}`);
    expect((await logOf(farm)).toReversed()).toMatchObject([
      { action: 'key_made', subject: 'House 1' },
      {
        action: 'flock_placed',
        subject: 'House 1',
        fields: [{ to: 'ross' }, { to: '2026-06-01' }, { to: ['House 1'] }],
      },
      {
        action: 'flock_changed',
        fields: [
          { field: 'above', from: 5, to: 4 },
          { field: 'name', from: null, to: 'June' },
        ],
      },
      {
        action: 'mode_changed',
        subject: 'House 1',
        fields: [{ from: 'stocked', to: 'paused' }, { to: server.clock.iso(30 * MINUTE) }],
      },
      { action: 'flock_ended', fields: [{ field: 'ended_at', to: server.clock.iso() }] },
      { action: 'flock_deleted', subject: 'June' },
    ]);
  });

  it("follows a mode that a flock's end or arrival changes", async () => {
    const { farm, device } = await addHouse(server, { name: 'House 1' });
    const place = (placed_on: string) =>
      farm.post('/flocks', { devices: [device.id], placed_on, preset: 'ross' });
    await farm.post(`/flocks/${(await place('2026-05-01')).id}/end`, { empty: true });
    const next = await place('2026-07-01');
    await farm.put(`/flocks/${next.id}`, { placed_on: '2026-06-10' });
    const modes = (await logOf(farm)).filter(({ action }) => action === 'mode_changed');
    expect(modes.toReversed()).toMatchObject([
      { by: farm.username, subject: 'House 1', fields: [{ from: 'stocked', to: 'empty' }] },
      { fields: [{ field: 'mode_until', to: next.started_at }] },
      { fields: [{ from: 'empty', to: 'stocked' }, { from: next.started_at }] },
    ]);
  });

  it('follows members, tokens, displays and webhooks, page by page, and holds no secret', async () => {
    const farm = await server.addFarm();
    const member = await addMember(server, farm, 'viewer');
    await farm.put(`/team/members/${member.id}`, { role: 'worker' });
    await farm.put('/team/escalation', { people: [member.id], minutes: 5 });
    await member.delete('/team/membership');
    const issuer = await farm.addToken({ kind: 'issuer', name: 'Portal' });
    await issuer.post('/access-tokens', { kind: 'embed', name: 'A visitor' });
    const { display } = await farm.post('/displays', { name: 'Office' });
    await farm.put(`/displays/${display.id}`, { settings: { sound: true } });
    await farm.delete(`/access-tokens/${display.id}`);
    const { id } = await farm.post('/webhooks', { url: 'https://hook.invalid/secret-path' });
    await farm.delete(`/webhooks/${id}`);

    const log = await logOf(farm);
    expect(log.toReversed()).toMatchObject([
      { action: 'invited', by: farm.username },
      { action: 'member_joined', subject: member.username },
      { action: 'member_changed', fields: [{ field: 'role', from: 'viewer', to: 'worker' }] },
      {
        action: 'escalation_changed',
        fields: [{ field: 'people', from: [], to: [member.username] }],
      },
      { action: 'member_left', by: member.username },
      { action: 'token_made', subject: 'Portal' },
      { action: 'token_made', subject: 'Office' },
      { action: 'display_changed', fields: [{ field: 'sound', from: false, to: true }] },
      { action: 'token_revoked', fields: [{ field: 'kind', from: 'display' }] },
      { action: 'webhook_added', subject: 'hook.invalid' },
      { action: 'webhook_removed' },
    ]);
    expect(JSON.stringify(log)).not.toMatch(/fc[ti]_|secret/);
    expect(await farm.get('/team/changes?limit=5&page=2')).toEqual({
      changes: log.slice(5, 10),
      has_more: true,
    });
    expect((await farm.get('/team/changes?limit=11')).has_more).toBe(false);
  });

  it("shows limits copied to other houses, which take hold at once and leave a device's own settings", async () => {
    const { farm, device, report, open } = await addHouse(server, {
      settings: { notFitted: ['co2'] },
    });
    const source = await farm.addDevice({
      name: 'Brooder',
      settings: { temperatureHigh: 36, alarmDelaySeconds: 60, offlineAfterSeconds: 600 },
    });
    const copy = (devices: string[]) =>
      farm.call('POST', `${source.path}/settings/copy`, { body: { devices } });
    await report({ temperature: 33 });
    const foreign = await (await server.addFarm()).addDevice();
    expectError(await copy([device.id, foreign.id]), 404, 'device_not_found');
    expect(await open()).toEqual(['temperature_high']);

    expect((await copy([device.deviceId, device.id, source.id])).body.copied).toBe(1);
    expect(await open()).toEqual([]);
    expect((await logOf(farm))[0].fields).toEqual([
      { field: 'temperatureHigh', from: 30, to: 36 },
      { field: 'alarmDelaySeconds', from: 0, to: 60 },
      { field: 'copied_from', to: 'Brooder' },
    ]);
  });
});
