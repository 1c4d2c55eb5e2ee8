// One tab's changes to one list, from the user's act until they have been read back from the disk.
import { applyChanges, type Change } from '@/lib/features/lists/changes';
import { logChanges, openLog } from '@/lib/features/lists/change-log';
import { messageOf } from '@/lib/platform/messages/send';

export const storageWords = (error: unknown): string =>
  error instanceof DOMException
    ? 'The list could not be stored. The disk may be full: free some space and try again.'
    : messageOf(error);

export class Outbox {
  /** The view shows these on top of what it last read, so that a tick or a keystroke never flickers back. */
  pending: Change[] = [];
  /** Why some of them are not stored. */
  error?: string;
  #refused: Change[] = [];
  #logging: Promise<void> = Promise.resolve();

  constructor(readonly id: string) {}

  /** Logs the changes, after any that the disk refused before. It never rejects: a failure is kept in `error`. */
  send(...changes: Change[]): Promise<void> {
    this.pending = [...this.pending, ...changes];
    const batch = [...this.#refused.splice(0), ...changes];
    this.#logging = logChanges(this.id, batch).catch((error) => {
      this.#refused.push(...batch);
      this.error = storageWords(error);
    });
    return this.#logging;
  }

  /** Applies the log, and gives the changes that any later read of the list will hold. */
  async apply(): Promise<Change[]> {
    const sent = this.pending;
    await Promise.all([openLog(), this.#logging]);
    try {
      await applyChanges(this.id);
    } catch (error) {
      this.error = storageWords(error);
      return [];
    }
    if (!this.#refused.length) this.error = undefined;
    return sent.filter((change) => !this.#refused.includes(change));
  }

  forget(applied: readonly Change[]): void {
    if (applied.length) this.pending = this.pending.filter((change) => !applied.includes(change));
  }
}
