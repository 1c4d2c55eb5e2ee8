// Decides how far beyond the viewport text is marked. Each change to the painted marks makes the browser walk the whole
// list that contains them. So in a longer list, marks are painted further ahead of the scroll and less often.
import { viewport, type Area } from '../text/geometry';

/**
 * The margin, in viewport heights. It is small because every painted range costs the browser a little at each change of
 * the page.
 */
const MARGIN = 0.6;
const MAX_AHEAD_PX = 3000;
const LIST_PX_PER_PX_AHEAD = 400;

export function trackScanArea() {
  const positions = new WeakMap<Element, { top: number; left: number }>();
  const scrolled = new Set<Element>();
  let extent = { above: 0, below: 0 };

  const margin = () => innerHeight * MARGIN;

  function movement(scroller: Element) {
    const from = positions.get(scroller);
    const [down, across] = from ? [scroller.scrollTop - from.top, scroller.scrollLeft - from.left] : [Infinity, 0];
    const left = { above: extent.above + down, below: extent.below - down };
    const room = !from ? -Infinity : down > 0 ? left.below : down < 0 ? left.above : Infinity;
    return {
      scroller,
      down,
      left,
      isJump: room < 0,
      isNearEdge: room < margin() / 2 || Math.abs(across) > margin() / 2,
    };
  }

  /**
   * Returns the area for the next pass. Unless `reset` is true, the area stays on the same content while enough margin
   * is left. While the content keeps changing, each painted range costs the browser in every frame. So only the viewport
   * and a little ahead of a scroll is scanned then, and the rest when the page has settled.
   */
  function nextArea(reset: boolean, isChanging: boolean): Area {
    const moves = [...scrolled].map(movement);
    const move = moves.find(({ isNearEdge }) => isNearEdge) ?? moves[0];
    const isLean = reset && isChanging;
    if (isLean) extent = { above: move && move.down < 0 ? margin() : 0, below: move && move.down > 0 ? margin() : 0 };
    else if (reset || move?.isNearEdge || !extent.below) extent = { above: margin(), below: margin() };
    else if (move) extent = move.left;
    // After a jump the visible text has no marks yet. It has priority, so the area is not extended then.
    if (move?.isNearEdge && !move.isJump && !reset) {
      const ahead = Math.min(MAX_AHEAD_PX, move.scroller.scrollHeight / LIST_PX_PER_PX_AHEAD);
      extent[move.down > 0 ? 'below' : 'above'] = Math.max(margin(), ahead);
    }
    for (const scroller of scrolled) positions.set(scroller, { top: scroller.scrollTop, left: scroller.scrollLeft });
    scrolled.clear();
    return { ...viewport(margin()), top: -extent.above, bottom: innerHeight + extent.below };
  }

  return { scrolled, nextArea, isNearEdge: () => [...scrolled].some((scroller) => movement(scroller).isNearEdge) };
}
