import { chunk, delay } from 'es-toolkit';
import { DiaryError } from '../../../base/errors.ts';
import { oneAtATime } from '../../../base/locks.ts';
import { type Digest, digestOf } from '../../../knowledge/digest.ts';
import { type Survey, surveyDigests } from '../../../knowledge/survey.ts';
import type { NameMention } from '../../../language/names/mentions.ts';
import type { NameBook } from '../../../language/names/name-book.ts';
import type { DiaryStore } from '../../../store/types.ts';
import { diaryLanguage } from '../../host/diary-language.ts';

const CHANGES_AT_ONCE = 250;
const DIGESTS_AT_ONCE = 250;
/** The longest that a save or a search waits behind this work. */
const SLICE_MS = 12;

/** Keeps a digest of every entry in step with the diary's change log, so that no text is read twice. */
export class Surveyor {
  readonly #diary: DiaryStore;
  readonly #digests = new Map<string, Digest>();
  readonly #mentions = new Map<NameMention, NameMention>();
  readonly #inTurn = oneAtATime();
  #cursor: string | null = null;
  #last: { book: NameBook; survey: Survey } | null = null;
  #sliceStartMs = 0;

  constructor(diary: DiaryStore) {
    this.#diary = diary;
  }

  /** Whether no more than one `readOn` is left to do. */
  async isNearlyDone(): Promise<boolean> {
    const changes = await this.#diary.changesSince(this.#cursor, 1);
    return (changes?.remaining ?? 0) < CHANGES_AT_ONCE;
  }

  /** Reads the next few changes, and returns whether more are waiting. */
  readOn(): Promise<boolean> {
    return this.#inTurn(async () => {
      const language = await diaryLanguage();
      const changes = await this.#diary.changesSince(this.#cursor, CHANGES_AT_ONCE);
      if (!changes) throw new DiaryError('cancelled', 'The diary has been replaced.');
      if (changes.changed.length + changes.removed.length > 0) this.#last = null;
      for (const memory of changes.changed) {
        await this.giveWay();
        this.#digests.set(memory.id, digestOf(memory, language, this.#mentions));
      }
      for (const id of changes.removed) this.#digests.delete(id);
      this.#cursor = changes.cursor;
      return changes.remaining > 0;
    });
  }

  /** Of what has been read. The same object is returned until an entry or a name changes. */
  survey(book: NameBook): Promise<Survey> {
    return this.#inTurn(async () => {
      if (this.#last?.book !== book)
        this.#last = { book, survey: await surveyDigests(this.#batches(), book) };
      return this.#last.survey;
    });
  }

  /** Ends a slice that has run its time. A timer, unlike a promise, lets other calls' messages in. */
  async giveWay(): Promise<void> {
    if (performance.now() - this.#sliceStartMs < SLICE_MS) return;
    await delay(0);
    this.#sliceStartMs = performance.now();
  }

  async *#batches(): AsyncGenerator<Digest[]> {
    for (const batch of chunk([...this.#digests.values()], DIGESTS_AT_ONCE)) {
      await this.giveWay();
      yield batch;
    }
  }
}
