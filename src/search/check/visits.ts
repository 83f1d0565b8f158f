import type { Memory, Span } from '../../diary/memory.ts';
import { sentencesOf } from '../../diary/passages.ts';
import { mentionsOf } from '../../language/names/mentions.ts';
import type { NameBook } from '../../language/names/name-book.ts';
import type { Readable } from './cues.ts';
import { eventTermsOf } from './named.ts';

/** The most entries at a place that are loaded for one question. */
const MOST_LOADED = 300;

export interface Visit {
  number: number;
  memory: Memory;
  sentence: Span;
}

/** The people and places in a memory's own fields, as against those that it speaks of. */
export function ownNames(memory: Memory, book: NameBook): ReturnType<NameBook['resolve']> {
  return book.resolve(mentionsOf({ ...memory, text: '', title: null, author: null }, book.language));
}

/** "When did I first go to Lisbon" asks about being at a place, which an entry's own place settles. */
export function isAboutVisits({ query, claims: { isVerbOfGoing } }: Readable): boolean {
  const { asked, order, places, claim } = query.reading;
  const isOccasion = asked === null ? order !== null : ['when', 'how-long-ago', 'how-often'].includes(asked);
  const saysGoing = claim.split(/\W+/).some(isVerbOfGoing) || asked === null;
  return (
    isOccasion &&
    saysGoing &&
    places.length > 0 &&
    eventTermsOf(query).every(({ label }) => isVerbOfGoing(label))
  );
}

/** Remembering Lisbon is not going there: an entry must be written at the place, or take its writer to it. */
export async function visitsAmong({ corpus, query, claims }: Readable, numbers: number[]): Promise<Visit[]> {
  const { catalogue } = corpus;
  const { places } = query.reading;
  const byId = new Map(
    numbers.slice(0, MOST_LOADED).map((number) => [catalogue.recordAt(number).id, number]),
  );
  return (await corpus.loadMemories([...byId.keys()])).flatMap((memory) => {
    const sentences = [...sentencesOf(memory.text, query.language)];
    const mentions = catalogue.names.findIn(memory.text).filter(({ name }) => places.includes(name));
    const arrival = sentences.find(({ start, end }) =>
      mentions.some(
        ({ start: at }) => at >= start && at < end && claims.isArrival(memory.text.slice(start, at)),
      ),
    );
    const isThere = ownNames(memory, catalogue.names).places.some((place) => places.includes(place));
    const sentence = arrival ?? (isThere ? sentences[0] : undefined);
    return sentence ? { number: byId.get(memory.id) as number, memory, sentence } : [];
  });
}
