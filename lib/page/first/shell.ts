// How the scripts of one frame reach each other.
import type { Command, FrameSetup } from '@/lib/platform/messages/commands';
import type { CardRenderer } from '../cards/draw';

/** The first script listens for these before the page can, so that a card can keep them from the page. */
export const EARLY_EVENTS = [
  ...'keydown keyup keypress beforeinput textInput input paste compositionupdate compositionend'.split(' '),
  ...'pointerdown mousedown contextmenu'.split(' '),
];

/** What the first script gives the main one. `signal` is aborted when the document or the extension goes. */
export type Shell = { signal: AbortSignal; isAlive: () => boolean; rightClick?: { x: number; y: number } };

/** What the main script gives back. */
export type Page = {
  onSetup(setup: FrameSetup): void;
  /** Takes everything out of the page until the next set-up. */
  reset(): void;
  /** Gives nothing where this frame is not the one to answer. */
  obey(command: Command): unknown;
  onEarlyEvent(event: Event): void;
};

/**
 * The global object that the extension's scripts share in a frame (the isolated world). The page has its own global
 * object and cannot see this one.
 */
export const world: typeof globalThis & {
  loupeIsRunning?: () => boolean;
  loupeRunPage?: (shell: Shell, setup: FrameSetup) => Page;
  loupeCardRenderer?: CardRenderer;
} = globalThis;
