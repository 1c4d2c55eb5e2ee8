// Decides how much time marking may use in each animation frame. That time is called a slice.

const SLICE_MS = 2;
/**
 * When the page's own frames are slow, text that is left for the next frame waits a long time. So the slice grows with
 * the frame.
 */
const SHARE_OF_FRAME = 1 / 16;
/** The target for our work in a frame. At most one frame in twenty should exceed it. */
const TARGET_MS = 4;
/**
 * While new rows stream in, every frame has work for us. The rest of `TARGET_MS` is kept for painting and for handling
 * the mutation records.
 */
const STREAMING_SLICE_MS = 3;
/**
 * When frames are longer than this, a row that misses its first frame is marked late, or leaves the screen unmarked.
 */
const SLOW_FRAME_MS = 45;
/**
 * While rows stream in, a pass reads one screen and rarely needs this much. The limit keeps a frame within 1.25 times
 * its length without us.
 */
const SHARE_OF_SLOW_FRAME = 1 / 5;
/** Until this much of the slice is used, there is still time to send a message to the worker. */
const MESSAGE_CUTOFF_MS = 2.6;
/** New text should be marked in the same frame that shows it, so an occasional frame may have a long slice. */
const LONG_SLICE_MS = 30;
const FRAMES_BETWEEN_LONG = 90;

/** `elapsed` is how long this frame has taken so far. `previousFrame` is how long the frame before it took. */
function sliceFor(elapsed: number, previousFrame: number, isStreaming: boolean): number {
  const share = Math.max(SLICE_MS, elapsed * SHARE_OF_FRAME);
  if (!isStreaming) return share;
  const frame = Math.max(elapsed, previousFrame);
  return frame > SLOW_FRAME_MS ? frame * SHARE_OF_SLOW_FRAME : Math.min(share, STREAMING_SLICE_MS);
}

export function createBudget() {
  let [openedAt, deadline] = [0, 0];
  /** When the last slice ended. It is set only if that slice requested the very next frame. */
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
    /** Whether the last slice used most of the time that we have in a frame. */
    isBusy: () => isBusy,
  };
}
