// The limits on what is read from one file, with everything that is attached to it.
export const MOST_PAGES = 2000;
export const MOST_PIXELS = 40_000_000;
export const MOST_PIXELS_IN_ALL = 400_000_000;
export const MOST_UNPACKED_BYTES = 200 * 1024 * 1024;
export const MOST_ZIP_ENTRIES = 10_000;
/** Files in files, such as a mail that is attached to a mail. */
export const MOST_NESTING = 10;
export const LONGEST_READING_MS = 120_000;

/** What is left of the limits that a file shares with its attachments. */
export type Budget = { pixels: number; unpackedBytes: number };

export const newBudget = (): Budget => ({ pixels: MOST_PIXELS_IN_ALL, unpackedBytes: MOST_UNPACKED_BYTES });

export const megapixels = (pixels: number): string => `${pixels / 1_000_000} megapixels`;
