import type { Indicator } from './indicator';

function withPort(host: string, { type, port }: Indicator): string {
  if (port === undefined) return host;
  return type === 'ipv6' ? `[${host}]:${port}` : `${host}:${port}`;
}

/** A dot beside a dot or a bracket stays, because a defanged one would be read back as a slip. */
const defangDots = (text: string): string => text.replace(/(?<![.[({])\.(?![.\])}])/g, '[.]');

/** The indicator as plain text, with its port. */
export const formatIndicator = (indicator: Indicator): string => withPort(indicator.value, indicator);

/** The indicator in a form that no program turns into a link, and that `readIndicators` reads back exactly. */
export function defang(indicator: Indicator): string {
  const { type, value } = indicator;
  if (type === 'ipv6') return withPort(value.replaceAll(':', '[:]'), indicator);
  if (type !== 'url') return withPort(defangDots(value), indicator);
  // A second URL in the query would be turned into a link of its own.
  return value
    .replace(/^http/, 'hxxp')
    .replace(/^ftp/, 'fxp')
    .replace(/:\/\/([^/?#]*)/g, (_, host: string, at: number) => (at > 5 ? '[://]' : '://') + defangDots(host));
}
