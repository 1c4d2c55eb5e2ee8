import type { Drawer } from './cards/draw';

/** The global object of our own scripts in a frame. The page has another, and cannot see this one. */
export const world: typeof globalThis & { loupeIsRunning?: () => boolean; loupeDrawer?: Drawer } = globalThis;
