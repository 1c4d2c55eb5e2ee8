import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Indicator } from '@/lib/finder';
import type { Answer } from '@/lib/intel/findings';
import { onNotice } from '@/lib/platform/messages/listen';
import type { Action, Destination } from '@/lib/platform/messages/shapes';
import { messageOf, send } from '@/lib/platform/messages/send';
import { usualFindings } from './findings';
import { newerAnswer } from './newer-answer';

/** Where a card stands. */
export type Surface = {
  isPrivate?: boolean;
  onAnswer?: (answer: Answer) => void;
};

type State = { answer?: Answer; error?: string; isBusy: boolean; action: Action };

export type Lookup = State & {
  /** With `sources`, only those are asked. */
  ask: (action: Action, sources?: string[]) => void;
  open: (destination: Destination) => void;
  /** Adds to the list that is being gathered, and says whether that worked. */
  gather: (indicator: Indicator, note?: string) => Promise<boolean>;
  /** Adds a note of the team, and says whether that worked. */
  addNote: (indicator: Indicator, text: string, isMalicious: boolean) => Promise<boolean>;
  /** Starts a watch, and gives the daily budget of watches if that worked. */
  watch: (indicator: Indicator) => Promise<number | undefined>;
  /** Shows the answer to another request, such as a scan. */
  follow: (request: Promise<Answer>) => Promise<void>;
};

/** A value that the user steps past quicker than this is not looked up, and so costs nothing. */
const STEP_REST_MS = 180;

const needsNoCall = ({ findings }: Answer) => usualFindings(findings).every(({ outcome }) => outcome.state !== 'held');

/** Looks an indicator up once, and then keeps the answer current without another call. */
export function useAnswer(indicator: Indicator | undefined, first: Action, surface: Surface): Lookup {
  const [state, setState] = useState<State>({ isBusy: Boolean(indicator), action: first });
  const latest = useRef({ turn: 0, answer: state.answer, isAsking: false, isOutdated: false });
  const change = (changes: Partial<State>) => setState((before) => ({ ...before, ...changes }));

  async function follow(request: Promise<Answer>, action?: Action, isQuiet = false): Promise<void> {
    const turn = ++latest.current.turn;
    latest.current.isAsking = true;
    if (!isQuiet) change({ isBusy: true, error: undefined, ...(action && { action }) });
    try {
      for (let answer = await request; ; answer = await nextPart(answer)) {
        surface.onAnswer?.(answer);
        if (turn !== latest.current.turn) return;
        latest.current.answer = answer;
        change({ answer, isBusy: Boolean(answer.ticket) });
        if (!answer.ticket) break;
      }
    } catch (error) {
      if (turn === latest.current.turn) change({ error: messageOf(error), isBusy: false });
    }
    if (turn !== latest.current.turn) return;
    latest.current.isAsking = false;
    if (latest.current.isOutdated) void readAgain();
  }

  const lookUp = (shown: Indicator, action: Action, more?: { sources?: string[]; ticket?: string }) =>
    send({ type: 'look-up', indicator: shown, action, inParts: true, ...more, private: surface.isPrivate });
  const nextPart = ({ indicator: shown, ticket }: Answer) => lookUp(shown, 'known', { ticket });

  function ask(action: Action, sources?: string[]): void {
    const shown = latest.current.answer?.indicator ?? indicator;
    if (shown) void follow(lookUp(shown, action, { sources }), action);
  }

  /** A verdict has come, changed or expired somewhere. While a request is under way, this waits for its end. */
  async function readAgain(): Promise<void> {
    const { answer: shown, turn, isAsking } = latest.current;
    latest.current.isOutdated = isAsking;
    if (!shown || isAsking) return;
    const read = await lookUp(shown.indicator, 'known').catch(() => shown);
    const answer = newerAnswer(latest.current.answer ?? shown, read);
    if (turn !== latest.current.turn || answer === latest.current.answer) return;
    latest.current.answer = answer;
    change({ answer });
  }

  async function showIfCached(shown: Indicator): Promise<void> {
    const answer = await lookUp(shown, 'known').catch(() => undefined);
    if (answer && needsNoCall(answer) && !latest.current.turn) change({ answer, isBusy: false });
  }

  const attempt = (request: Promise<void>) =>
    request.then(
      () => true,
      (error) => {
        change({ error: messageOf(error) });
        return false;
      },
    );
  const open = (destination: Destination) =>
    void attempt(send({ type: 'open', destination, private: surface.isPrivate }));
  const gather = (added: Indicator, note?: string) =>
    attempt(send({ type: 'add-to-list', indicator: added, note, private: surface.isPrivate }));

  const addNote = (noted: Indicator, text: string, isMalicious: boolean) =>
    attempt(send({ type: 'add-note', indicator: noted, text, isMalicious, private: surface.isPrivate }));
  const watch = (watched: Indicator) =>
    send({ type: 'watch', indicator: watched, private: surface.isPrivate }).then(
      ({ budget }) => budget,
      (error) => void change({ error: messageOf(error) }),
    );

  // Not `useEffect`, which would wait for a paint before asking.
  useLayoutEffect(() => {
    let resting: ReturnType<typeof setTimeout> | undefined;
    if (indicator && first === 'step') {
      void showIfCached(indicator);
      resting = setTimeout(() => latest.current.turn || follow(lookUp(indicator, first), first, true), STEP_REST_MS);
    } else ask(first);
    let isOpen = true;
    const stop = onNotice((what) => {
      // The same notice may have just closed this card.
      if (!isOpen) return;
      if (what === 'erased') {
        change({ answer: undefined });
        ask('known');
      } else if (what === 'verdicts' || what === 'settings') void readAgain();
    });
    return () => {
      isOpen = false;
      clearTimeout(resting);
      stop();
    };
  }, []);

  return { ...state, ask, open, gather, addNote, watch, follow };
}
