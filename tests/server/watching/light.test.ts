import { expect, it } from 'vitest';
import { describeServer } from '../../support/both-databases';
import { addHouse } from '../../support/house';

describeServer('light', (server) => {
  it('is taken, shown, charted, exported and called failed like any other metric', async () => {
    const { farm, device, sendOnly } = await addHouse(server);
    await sendOnly({ light: 20 });
    expect((await device.house()).values.light).toMatchObject({ value: 20, status: 'normal' });
    const series = await farm.get(`/houses/${device.houseId}/series?metric=light`);
    expect(series.house).toMatchObject([{ mean: 20 }]);
    expect(await farm.get('/readings/export.csv?by=sensor')).toContain(',light,20,lx,');

    for (let sent = 0; sent < 3; sent += 1) await sendOnly({ temperature: 25, light: -1 });
    expect(await device.alerts()).toMatchObject([
      { message: expect.stringContaining('Light: sensor failed') },
    ]);
  });
});
