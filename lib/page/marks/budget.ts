// How much of a frame marking may take.

const SLICE_MS = 2;
/** Where the page's own frames are slow, text left for the next one would wait long, so a slice grows with the frame. */
const SHARE_OF_FRAME = 1 / 16;
/** What we aim to stay within, in all but one frame in twenty. */
const AIM_MS = 4;
/** While rows pour in, every frame has work for us. The rest of the aim is for painting and for hearing of the rows. */
const POURING_SLICE_MS = 3;
/** A message to the worker still fits into a frame of which this much is spent. */
const ROOM_UNTIL_MS = 2.6;
/** New text should be marked in the frame that shows it, so one frame in many may have a long slice. */
const LONG_SLICE_MS = 30;
const FRAMES_BETWEEN_LONG = 90;

export function createBudget() {
  let [openedAt, lookedAt, deadline] = [0, 0, 0];
  let shortFrames = 0;
  let [mayMakeUp, isStrained] = [false, false];

  return {
    open(now: number, frameBeganAt: number, isPouring: boolean): void {
      const share = Math.max(SLICE_MS, (now - frameBeganAt) * SHARE_OF_FRAME);
      deadline = now + Math.min(share, isPouring ? POURING_SLICE_MS : LONG_SLICE_MS);
      openedAt = lookedAt = now;
      mayMakeUp = isPouring;
    },
    lengthen: () => void (deadline = openedAt + LONG_SLICE_MS),
    isLongDue: () => shortFrames >= FRAMES_BETWEEN_LONG,
    /** A stall, such as a collection of the page's garbage, has lost the frame anyway, and should not cost its marks too. */
    isSpent(): boolean {
      const now = performance.now();
      if (mayMakeUp && now - lookedAt > SLICE_MS && now - openedAt > AIM_MS) {
        deadline += now - lookedAt;
        mayMakeUp = false;
      }
      lookedAt = now;
      return now > deadline;
    },
    close(): void {
      const spent = performance.now() - openedAt;
      isStrained = spent > SLICE_MS / 2;
      shortFrames = spent > AIM_MS ? 0 : shortFrames + 1;
    },
    hasRoom: () => performance.now() - openedAt < ROOM_UNTIL_MS,
    /** The last slice took most of the time that a frame has for us. */
    isStrained: () => isStrained,
  };
}
