export { defang, formatIndicator } from './format';
export type { Found, Indicator, IndicatorType } from './indicator';
export { withoutQuotedPrintable } from './quoted-printable';
export { readIndicators, wrapperOf } from './read';
export { readValue } from './read-value';
export { findIndicators } from './scan';
