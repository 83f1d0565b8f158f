import { isDocument } from '../../diary/annexes.ts';
import type { Reader } from '../../diary/reader.ts';
import type { Language } from '../../language/language.ts';
import { wordsOf } from '../../language/words.ts';
import type { Readable } from '../check/cues.ts';
import { isOccasion, readEntry, type Testimony } from '../check/read-entry.ts';
import { ownNames } from '../check/visits.ts';
import { citeSentences } from './occasions.ts';
import { RIVAL_ODDS, type WordsAnswer } from './types.ts';

function stemsOf(text: string, { isStopWord, stemOf }: Language): string[] {
  return wordsOf(text).flatMap(({ folded }) => (isStopWord(folded) ? [] : stemOf(folded)));
}

function answerFrom({ memory, picked, sentence, odds }: Testimony, language: Language): WordsAnswer[] {
  if (!picked) return [];
  const citation = citeSentences(memory, [picked.span ?? sentence], picked.span, language);
  return [{ kind: 'words', text: picked.text, odds, citations: [citation] }];
}

/** Where the writer did a thing, or with whom, may stand only in the entry's own place or people. */
async function fromFields(ranked: Readable, best: Testimony, reader: Reader): Promise<WordsAnswer[]> {
  const { reading } = ranked.query;
  const happening = ranked.claims.happeningIn(reading);
  const { people } = ownNames(best.memory, ranked.corpus.catalogue.names);
  const place = best.memory.place?.name;
  const names =
    reading.asked === 'who' ? people.filter((name) => !reading.people.includes(name)) : place ? [place] : [];
  if (happening === null || names.length === 0) return [];
  const event = await readEntry(ranked, reader, best.scored, {
    second: best.cues.second,
    claim: { text: happening, kind: 'occasion' },
  });
  if (!event?.isSure || !isOccasion(event) || isDocument(event.memory)) return [];
  const citation = citeSentences(event.memory, [event.sentence], null, ranked.query.language);
  return [{ kind: 'words', text: names.join(', '), odds: event.odds, citations: [citation] }];
}

/** The surest words that a reader picked, and with them any other entry's that are about as sure and disagree. */
export async function answerInWords(
  ranked: Readable,
  read: Testimony[],
  reader: Reader,
): Promise<WordsAnswer[]> {
  const { language } = ranked.query;
  const [best, ...others] = read
    .filter(({ isSure }) => isSure)
    .sort((a, b) => b.odds - a.odds)
    .flatMap((each) => answerFrom(each, language));
  if (!best) return read[0] ? fromFields(ranked, read[0], reader) : [];
  const stems = stemsOf(best.text, language);
  const rival = others.find(
    ({ text, odds }) =>
      odds >= best.odds - RIVAL_ODDS && !stemsOf(text, language).some((stem) => stems.includes(stem)),
  );
  return rival ? [best, rival] : [best];
}
