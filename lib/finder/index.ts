export { defang, formatIndicator } from './format';
export type { Found, Indicator, IndicatorType } from './indicator';
export { readIndicators, wrapperOf } from './read';
export { findIndicators } from './scan';
