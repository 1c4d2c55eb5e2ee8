import type { Line } from '../line';
import { counted } from './prose';

export type Keep = { internal: boolean; benign: boolean };

/** `internal` and `benign` count what was left out. */
export type Selection = { kept: Line[]; internal: number; benign: number };

/** What is worth hunting for or sharing. A Benign that anything casts doubt on stays. */
export function actionable(lines: readonly Line[], keep: Keep): Selection {
  const selection: Selection = { kept: [], internal: 0, benign: 0 };
  for (const line of lines) {
    if ((line.isInternal || line.headline.state === 'not-sent') && !keep.internal) selection.internal++;
    else if (line.headline.tone === 'benign' && !keep.benign) selection.benign++;
    else selection.kept.push(line);
  }
  return selection;
}

export const leftOutWords = ({ internal, benign }: Selection): string =>
  `Left out: ${counted(internal, 'internal value')} and ${counted(benign, 'benign value')}.`;

export const uncheckedWords = (unchecked: number, total: number): string =>
  `Not checked: ${unchecked.toLocaleString('en')} of ${counted(total, 'value')}.`;
