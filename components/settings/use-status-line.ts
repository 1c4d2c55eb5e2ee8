import { useState } from 'preact/hooks';
import type { Status } from '@/lib/features/settings/status';

/** Picks the part of the status that a line is about. */
export type Topic = (status: Status) => unknown;

export const aboutSettings: Topic = ({ own, connectionId }) => [own, connectionId];

/** A line such as "Saved.", which is shown only for as long as what it is about stays as it was. */
export function useStatusLine(status: Status) {
  const [line, setLine] = useState<{ text: string; topic: Topic; was: string }>();
  return {
    text: line && JSON.stringify(line.topic(status)) === line.was ? line.text : '',
    say: (text: string, topic: Topic, asOf: Status) => setLine({ text, topic, was: JSON.stringify(topic(asOf)) }),
    clear: () => setLine(undefined),
  };
}
