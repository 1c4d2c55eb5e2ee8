import type { Indicator } from '@/lib/finder';
import type { Own } from '@/lib/intel/addresses';
import type { Level, Settings } from '@/lib/platform/settings/schema';
import type { Relayed } from './shapes';

/** All that a frame is told of the settings. */
export type FrameSetup = Pick<Settings, 'hoverKey' | 'hoverDelayMs' | 'unmarked' | 'autoCheck' | 'marksInternal'> & {
  level: Level;
  ignoredFingerprints: string[];
  /** Empty below the Console level, where the marks must not show which names and networks are the user's. */
  own: Own;
};

/** Says that something changed and never what: whoever cares asks again, and is answered by its own rights. */
export type Notice = {
  type: 'changed';
  what: 'settings' | 'verdicts' | 'history' | 'files' | 'feeds' | 'finds' | 'erased';
};

/** What the user asked for by menu or shortcut. `text` is what the browser saw selected, or the link's target. */
export type Show = { type: 'show'; from: 'selection' | 'link' | 'page'; text?: string; ifFocused?: boolean };

export type Step = { by: 1 | -1; onlyThreats?: boolean };

/** What the worker can tell a frame. */
export type Command =
  | Notice
  | Show
  /** `entering` starts at the frame's first or last mark, because the step comes from another frame. */
  | ({ type: 'step'; entering: boolean } & Step)
  /** `guest` names the site of the frame that a card is opened for. */
  | { type: 'relayed'; relayed: Relayed; guest?: string }
  | { type: 'close-cards'; guest: string }
  /** With `collect`, values stay listed after they leave the page. `restart` forgets those first. */
  | { type: 'list-finds'; collect?: 'continue' | 'restart' }
  | { type: 'list-entries' }
  /** `text` is what the browser saw selected. */
  | { type: 'read-selection'; text?: string }
  | { type: 'list-threats' }
  | { type: 'has-focus' }
  | { type: 'reveal'; indicator: Indicator; takesFocus: boolean };

const TRUST: Record<Level, number> = { off: 0, mark: 1, console: 2 };

/** When a site's level is lowered its cards close, since they may show what the new level would not. */
export const isLowered = (before: Level, now: Level): boolean => TRUST[now] < TRUST[before];
