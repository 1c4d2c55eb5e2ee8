// How much of a frame marking may take.

const SLICE_MS = 2;
/** Where the page's own frames are slow, text left for the next one would wait long, so a slice grows with the frame. */
const SHARE_OF_FRAME = 1 / 16;
/** What we aim to stay within, in all but one frame in twenty. */
const TARGET_MS = 4;
/** While rows pour in, every frame has work for us. The rest of the aim is for painting and for hearing of the rows. */
const STREAMING_SLICE_MS = 3;
/** With frames this long, a row that misses its own is marked late, or is pushed off the screen unmarked. */
const SLOW_FRAME_MS = 45;
/** A pouring pass reads one screen and seldom needs this much. It keeps the frame within 1.25 times the page's own. */
const SHARE_OF_SLOW_FRAME = 1 / 5;
/** A message to the worker still fits into a frame of which this much is spent. */
const MESSAGE_CUTOFF_MS = 2.6;
/** New text should be marked in the frame that shows it, so one frame in many may have a long slice. */
const LONG_SLICE_MS = 30;
const FRAMES_BETWEEN_LONG = 90;

/** `soFar` is how long this frame has taken, and `last` how long the one before it did. */
function sliceFor(elapsed: number, previousFrame: number, isStreaming: boolean): number {
  const share = Math.max(SLICE_MS, elapsed * SHARE_OF_FRAME);
  if (!isStreaming) return share;
  const frame = Math.max(elapsed, previousFrame);
  return frame > SLOW_FRAME_MS ? frame * SHARE_OF_SLOW_FRAME : Math.min(share, STREAMING_SLICE_MS);
}

export function createBudget() {
  let [openedAt, deadline] = [0, 0];
  /** When the last slice ended, if the very next frame was asked for. */
  let lastSliceEndedAt: number | undefined;
  let shortFrames = 0;
  let isBusy = false;

  return {
    open(now: number, frameBeganAt: number, isStreaming: boolean): void {
      deadline =
        now + Math.min(LONG_SLICE_MS, sliceFor(now - frameBeganAt, now - (lastSliceEndedAt ?? now), isStreaming));
      openedAt = now;
    },
    extend: () => void (deadline = openedAt + LONG_SLICE_MS),
    allowsLongSlice: () => shortFrames >= FRAMES_BETWEEN_LONG,
    isSpent: () => performance.now() > deadline,
    close(continuesNextFrame: boolean): void {
      const now = performance.now();
      isBusy = now - openedAt > SLICE_MS / 2;
      shortFrames = now - openedAt > TARGET_MS ? 0 : shortFrames + 1;
      lastSliceEndedAt = continuesNextFrame ? now : undefined;
    },
    hasTimeLeft: () => performance.now() - openedAt < MESSAGE_CUTOFF_MS,
    /** The last slice took most of the time that a frame has for us. */
    isBusy: () => isBusy,
  };
}
