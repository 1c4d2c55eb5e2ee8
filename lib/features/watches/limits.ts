export const WATCH_DAYS = 14;
export const MOST_WATCHES = 1000;
