import type { ChannelName } from '../../../../domain/codes/notifications';
import type { FarmListener } from '../notices/audience';
import type { Channel, Target } from './channel';
import type { NotifyContext } from './config';
import { email } from './email';
import { ntfy } from './ntfy';
import { push } from './push';
import { sms } from './sms';
import { telegram } from './telegram';
import { voice } from './voice';
import { webhook } from './webhook';
import { whatsapp } from './whatsapp';

export const CHANNEL_OF: Record<ChannelName, Channel> = {
  push,
  email,
  webhook,
  telegram,
  ntfy,
  sms,
  whatsapp,
  voice,
};

export async function targetsOf(
  context: NotifyContext,
  audience: readonly FarmListener[],
): Promise<Target[]> {
  const targets: Target[] = [];
  for (const channel of Object.values(CHANNEL_OF)) {
    targets.push(...(await channel.targets(context, audience)));
  }
  return targets;
}
