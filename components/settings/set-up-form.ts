// What the set-up form shows: the stored values, with the user's unsaved edits laid over them.
import type { Status } from '@/lib/features/settings/status';
import { messageOf } from '@/lib/platform/messages/send';
import { domainAsTyped } from '@/lib/platform/settings/domains';
import type { Settings } from '@/lib/platform/settings/schema';
import { parseAddress, parseDomains, parseKey, parseNetworks } from '@/lib/platform/settings/typed-values';

const PARSERS = { address: parseAddress, key: parseKey, ownDomains: parseDomains, ownNetworks: parseNetworks };
export type FieldName = keyof typeof PARSERS;
type ListName = 'ownDomains' | 'ownNetworks';

/** `storedLines` are the lines that were stored when the text was typed. */
type ListEdit = { text: string; storedLines: string[] };

/** Only what the user has touched. */
export type Edits = Partial<Record<ListName, ListEdit>> & {
  address?: string;
  /** A key is saved only for the address that was shown when it was typed. */
  key?: { text: string; forAddress?: string };
  defaultLevel?: Settings['defaultLevel'];
};

const linesOf = ({ own }: Status, name: ListName) =>
  name === 'ownDomains' ? own.ownDomains.map(domainAsTyped) : own.ownNetworks;

/** The typed text, with the entries that have been stored or removed elsewhere since. */
function listText(storedNow: string[], edit: ListEdit | undefined): string {
  if (!edit) return storedNow.join('\n');
  const [before, now] = [new Set(edit.storedLines), new Set(storedNow)];
  const lines = (edit.text ? edit.text.split('\n') : []).filter(
    (line) => now.has(line.trim()) || !before.has(line.trim()),
  );
  const added = storedNow.filter((entry) => !before.has(entry) && !lines.some((line) => line.trim() === entry));
  // They go above the user's new lines, so that a half-typed one is still the last.
  return lines.toSpliced(lines.findLastIndex((line) => before.has(line.trim())) + 1, 0, ...added).join('\n');
}

export function formOf(status: Status, edits: Edits) {
  const { address = '', policy, settings } = status;
  const shownAddress = edits.address ?? (address && (edits.key?.forAddress ?? address));
  return {
    address: policy.address === undefined ? shownAddress : address,
    key: policy.hasKey || policy.address === null ? '' : (edits.key?.text ?? ''),
    ownDomains: listText(linesOf(status, 'ownDomains'), edits.ownDomains),
    ownNetworks: listText(linesOf(status, 'ownNetworks'), edits.ownNetworks),
    defaultLevel: policy.fixed.defaultLevel ?? edits.defaultLevel ?? settings.defaultLevel,
  };
}

export function withTyped(status: Status, edits: Edits, name: FieldName, text: string): Edits {
  if (name === 'address') return { ...edits, address: text === status.address && !edits.key ? undefined : text };
  if (name !== 'key') return { ...edits, [name]: { text, storedLines: linesOf(status, name) } };
  return { ...edits, key: text ? { text, forAddress: edits.key?.forAddress ?? status.address } : undefined };
}

/** Whether the form shows an address or a key other than the stored one. */
export function hasUnsavedConnection(status: Status, edits: Edits): boolean {
  const { address, key } = formOf(status, edits);
  return address.trim() !== (status.address ?? '') || key.trim() !== '';
}

export function errorIn(name: FieldName, text: string): string | undefined {
  try {
    PARSERS[name](text);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** The fields that Save would store. */
export const editedFields = (status: Status, edits: Edits): FieldName[] => [
  ...(hasUnsavedConnection(status, edits) ? (['address', 'key'] as const) : []),
  ...(['ownDomains', 'ownNetworks'] as const).filter((name) => edits[name]),
];

export function settingsChanges(status: Status, edits: Edits): Partial<Settings> {
  const form = formOf(status, edits);
  return {
    ...(edits.ownDomains && { ownDomains: parseDomains(form.ownDomains) }),
    ...(edits.ownNetworks && { ownNetworks: parseNetworks(form.ownNetworks) }),
    ...(edits.defaultLevel && { defaultLevel: edits.defaultLevel }),
  };
}
