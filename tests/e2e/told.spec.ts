import { expect } from '@playwright/test';
import { createApi, GOOD_AIR } from '../support/api';
import { startBuiltServer } from '../support/built-server';
import { expectAccessible } from '../support/page-checks';
import { BOT_TOKEN, startTelegram } from '../support/telegram';
import { test } from './fixtures';

test('a grower links Telegram in Arabic, is sent a test, and answers an alarm by its link', async ({
  page,
}) => {
  const telegram = await startTelegram();
  const server = await startBuiltServer({ env: { FARM_TELEGRAM_API_URL: telegram.url } });
  try {
    const api = createApi(server.url, server.adminPassword);
    const admin = await api.admin();
    const house = await api.addDevice(admin, { name: 'عنبر 1' });
    await house.send();
    await page.setViewportSize({ width: 390, height: 844 });
    await page.goto(`${server.url}/login`);
    await page.getByRole('button', { name: 'العربية' }).click();
    await expect(page.locator('html')).toHaveAttribute('lang', 'ar');
    await page.locator('input[name=username]').fill(admin.username);
    await page.locator('input[type=password]').fill(admin.password);
    await page.keyboard.press('Enter');

    // Or a serial such as 2026-AB would be shown as AB-2026.
    await page.getByRole('link', { name: 'الأجهزة', exact: true }).click();
    await page.getByRole('button', { name: /^إضافة جهاز/ }).click();
    await expect(page.locator('input[name=device_serial]')).toHaveCSS('direction', 'ltr');
    await page.keyboard.press('Escape');

    const notice = page.getByRole('note').filter({ hasText: 'الإنذارات لا تصل إلى خارج المزرعة' });
    await notice.getByRole('link').click();
    await page.getByRole('button', { name: 'تيليجرام', exact: true }).click();
    await page.getByLabel('رمز البوت').fill(BOT_TOKEN);
    await page.keyboard.press('Enter');
    const link = await page.getByRole('link', { name: 'افتح تيليجرام' }).getAttribute('href');
    await expectAccessible(page, 'dialog');
    telegram.open(link ?? '', 11);
    await expect(page.getByRole('dialog')).toBeHidden();
    await expect(page.getByRole('listitem', { name: 'تيليجرام' })).toContainText('تجربة ·');
    await expect(notice).toBeHidden();
    await expect(page.getByRole('main')).toContainText('ساعات الهدوء');
    expect(telegram.inChat(11)[1].text).toContain('رسالة تجريبية');

    await house.send({ ...GOOD_AIR, temperature: 35 });
    await expect.poll(() => telegram.inChat(11)).toHaveLength(3);
    await page.goto(`${server.url}/a/${telegram.inChat(11)[2].button.callback_data}`);
    expect((await house.alerts())[0].acknowledged_at).toBeNull();
    await page.getByRole('button', { name: 'تأكيد الاستلام' }).click();
    await expect(page.getByRole('button')).toBeHidden();
    expect((await house.alerts())[0].acknowledged_by).toBe('admin');
  } finally {
    await server.close();
    await telegram.close();
  }
});
