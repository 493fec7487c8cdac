import type { DisplaySettings } from '../api/displays';
import { SLIDE_KINDS } from '../codes/displays';

export const DEFAULT_DISPLAY_SETTINGS: DisplaySettings = {
  slides: [...SLIDE_KINDS],
  seconds: 15,
  language: 'auto',
  theme: 'dark',
  text_size: 'normal',
  sound: false,
  dimming: null,
};

/** The app's preview is the kiosk itself, in a frame at this address. */
export const PREVIEW_PATH = '/kiosk/?preview';

/** What the frame tells the app when it can take a message. */
export const PREVIEW_READY = 'farm-climate:preview-ready';

/** What the app tells the frame, again at each edit. */
export interface PreviewMessage {
  token: string;
  farmId: string;
  /** The app's language, which stands in for the screen's own. */
  language: string;
  houses: string[] | null;
  settings: DisplaySettings;
}
