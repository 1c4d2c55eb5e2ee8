// Chooses what to hunt for.
import {
  actionable,
  isBenign,
  leftOutWords,
  sharesHost,
  uncheckedWords,
  type Keep,
} from '@/lib/features/lists/export/selection';
import type { Line } from '@/lib/features/lists/line';
import type { Indicator } from '@/lib/finder';
import { hiddenBy, hostOf, isAddress } from '@/lib/intel/indicator';
import { counted } from '@/lib/intel/counted';
import type { HuntKind } from './language';

export type Targets = {
  /** The values that were listed, and the hosts that their URLs brought along. */
  values: Map<HuntKind, Set<string>>;
  /** The kinds that were listed. */
  listed: Set<HuntKind>;
  hasAddressFromUrl: boolean;
  /** Sentences for the query's header. */
  remarks: string[];
};

const kindOf = (indicator: Indicator): HuntKind =>
  indicator.type === 'ipv4' || indicator.type === 'ipv6' ? 'ip' : indicator.type;

export function targetsOf(lines: readonly Line[], keep: Keep): Targets {
  const selection = actionable(lines, keep);
  const benign = new Set(lines.filter(isBenign).map(({ indicator }) => indicator.value));
  const targets: Targets = { values: new Map(), listed: new Set(), hasAddressFromUrl: false, remarks: [] };
  const add = (kind: HuntKind, value: string) =>
    targets.values.set(kind, (targets.values.get(kind) ?? new Set<string>()).add(value));
  const [all, checked, added, passedOver] = [
    new Set<string>(),
    new Set<string>(),
    new Set<string>(),
    new Set<string>(),
  ];

  for (const line of selection.kept) {
    const { indicator } = line;
    all.add(indicator.value);
    if (line.checkedAt !== undefined) checked.add(indicator.value);
    targets.listed.add(kindOf(indicator));
    add(kindOf(indicator), indicator.type === 'url' ? indicator.value.replace(/^\w+:\/\/|#.*/gs, '') : indicator.value);

    // Each victim gets another URL, and many logs hold only the host.
    const host = indicator.type === 'url' ? hostOf(indicator) : undefined;
    if (!host) continue;
    if (line.hostVerdict === 'benign' || benign.has(host.value) || hiddenBy(indicator) || sharesHost(line))
      passedOver.add(host.value);
    else {
      add(kindOf(host), host.value);
      added.add(host.value);
      targets.hasAddressFromUrl ||= isAddress(host);
    }
  }
  const hosts = `Hosts of URLs: ${added.size.toLocaleString('en')} added, and ${counted(passedOver.size, 'benign or shared host')} left out.`;
  targets.remarks = [
    leftOutWords(selection),
    ...(targets.listed.has('url') ? [hosts] : []),
    uncheckedWords(all.size - checked.size, all.size),
  ];
  return targets;
}
