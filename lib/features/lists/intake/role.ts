// What a column's heading or a JSON key says of the values under it.
import { findIndicators } from '@/lib/finder';

/**
 * - `listed`: they are indicators, to be taken at their word.
 * - `host`: a doubtful name is a host.
 * - `version`: four dotted numbers are no address.
 * - `name`: they name users or files, and no hosts.
 */
export type Role = 'listed' | 'host' | 'version' | 'name' | 'plain';

const LONGEST_LABEL = 40;
const MOST_REMEMBERED = 5000;
const LISTED = /(?:domain|host|fqdn|indicator|(?<![a-z])ioc|observable)(?:[_. -]?(?:name|value))?s?$/i;
const FIELD_NAME =
  /^(?:source|destination|src|dst|client|server|host|user|event|url|dns|http|file|process|threat|related)(?:\.[a-z_]+){0,4}\.(?:ip|id|name|hostname|domain|address|host|url|full|original|hash|md5|sha1|sha256|port|city|email|info)$/;

/** A dotted heading such as `source.geo.city`, which is no host whatever it ends in. */
export const isFieldName = (text: string): boolean => FIELD_NAME.test(text);

/** In `type,value` rows and objects, the type is the value's true heading. */
export const isTypeLabel = (label: string): boolean => /^(?:(?:ioc|indicator)[_ ]?)?type$/i.test(label);
export const isValueLabel = (label: string): boolean =>
  /^(?:value|data|(?:ioc|indicator|observable)(?:[_ ]?value)?)$/i.test(label);

const NAME_TYPE =
  /^(?:file[_ -]?(?:name|path)|(?:user|account)(?:[_ -]?name)?|(?:email-)?attachment|mutex|reg(?:key|istry)|path|file$)/i;
const HOST_TYPE = /^(?:domain(?:[_ -]?name)?|host(?:[_ -]?name)?|fqdn)$/i;

/** Whether a cell is the type of the value beside it, in a table that has no heading for types. */
export const isTypeWord = (cell: string): boolean =>
  cell.length < 16 && !cell.includes('.') && (HOST_TYPE.test(cell) || NAME_TYPE.test(cell));

/** What the type of a row or an object says of its value. */
export const roleOfType = (type: string): Role => (NAME_TYPE.test(type) ? 'name' : roleOf(type));

function judge(label: string): Role {
  if (LISTED.test(label)) return 'listed';
  // The finder is asked, so that its cues are not listed twice.
  const keeps = (value: string) => findIndicators(`${label}: ${value}`).at(-1)?.value === value;
  if (keeps('example.zip')) return 'host';
  if (!keeps('example.de')) return 'name';
  return keeps('192.0.2.1') ? 'plain' : 'version';
}

const roles = new Map<string, Role>();

export function roleOf(heading: string): Role {
  const label = heading.slice(-LONGEST_LABEL);
  let role = roles.get(label);
  if (role) return role;
  if (roles.size >= MOST_REMEMBERED) roles.clear();
  roles.set(label, (role = judge(label.trim())));
  return role;
}
