import type { ReactElement } from 'react';
import { Notice } from '../../ui/notice';
import type { Banner } from './use-banner';

/** A failure goes in `ActionError`, which stays until it is dismissed. */
export function SuccessBanner({ banner }: { banner: Banner }): ReactElement | null {
  return banner.text === null ? null : <Notice tone="ok">{banner.text}</Notice>;
}
