import type { Line } from '../line';
import { counted } from './prose';

export type Keep = { internal: boolean; benign: boolean };

/** `internal` and `benign` count what was left out. */
export type Selection = { kept: Line[]; internal: number; benign: number };

/** A Benign that is only old is still nothing to hunt for. One that is disputed or partly checked may be. */
const isBenign = ({ headline: { state, qualifier } }: Line) =>
  state === 'benign' && (!qualifier || qualifier === 'last-known');

/** What is worth hunting for or sharing. */
export function actionable(lines: readonly Line[], keep: Keep): Selection {
  const selection: Selection = { kept: [], internal: 0, benign: 0 };
  for (const line of lines) {
    if ((line.isInternal || line.headline.state === 'not-sent') && !keep.internal) selection.internal++;
    else if (isBenign(line) && !keep.benign) selection.benign++;
    else selection.kept.push(line);
  }
  return selection;
}

export const leftOutWords = ({ internal, benign }: Selection): string =>
  `Left out: ${counted(internal, 'internal value')} and ${counted(benign, 'benign value')}.`;

export const uncheckedWords = (unchecked: number, total: number): string =>
  `Not checked: ${unchecked.toLocaleString('en')} of ${counted(total, 'value')}.`;
