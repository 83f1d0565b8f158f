import type { CatalogueEntry } from '../../diary/catalogue.ts';
import type { Axis } from '../../diary/encoding.ts';
import type { QueryReading } from '../../language/reading.ts';
import type { Reason } from '../types.ts';
import type { Finding } from './marks.ts';

/** Closeness from which a memory is said to be in the query's period, and from which to be near it. */
const INSIDE_CLOSENESS = 0.95;
const NEAR_CLOSENESS = 0.3;
const MAX_WORDS_NAMED = 4;

export interface Grounds {
  entry: CatalogueEntry;
  findings: Finding[];
  /** To the query's date, as a share of the most that any memory could have. */
  closeness: number;
  /** Whether the query's "first time" or "last time" put it on top. */
  leadsOrder: boolean;
  /** Whether it was compared by meaning at all. */
  isCompared: boolean;
}

function whenLabels({ when, order }: QueryReading, { findings, closeness, leadsOrder }: Grounds): string[] {
  const labels = leadsOrder ? [order === 'first' ? 'The earliest match' : 'The latest match'] : [];
  if (!when || closeness < NEAR_CLOSENESS) return labels;
  const mention = findings.find(({ axis }) => axis === 'time');
  if (closeness >= INSIDE_CLOSENESS) labels.push(when.label);
  else labels.push(mention ? `Says “${mention.text}”` : `Around ${when.label}`);
  return labels;
}

function whatLabels({ tags }: QueryReading, { findings, isCompared }: Grounds): string[] {
  const labels = new Map(tags.map((tag) => [`#${tag}`, `#${tag}`]));
  for (const { axis, kind, text, term } of findings) {
    if (axis !== 'event' || labels.has(text.toLowerCase())) continue;
    labels.set(text.toLowerCase(), kind === 'meaning' && term ? `${text} (like ${term.label})` : text);
  }
  if (labels.size === 0 && isCompared) return ['Similar in meaning'];
  return [...labels.values()].slice(0, MAX_WORDS_NAMED);
}

/** At most one reason for each of When, Where, Who and What. */
export function reasonsFor(reading: QueryReading, grounds: Grounds): Reason[] {
  const places = reading.places.filter((name) => grounds.entry.places.includes(name));
  const people = reading.people.filter((name) => grounds.entry.people.includes(name));
  const when = whenLabels(reading, grounds);
  const hasOthers = when.length + places.length + people.length > 0;
  const what = whatLabels(reading, { ...grounds, isCompared: grounds.isCompared && !hasOthers });
  const byAxis: [Axis, string[]][] = [
    ['time', when],
    ['place', places],
    ['person', people],
    ['event', what],
  ];
  return byAxis.flatMap(([axis, labels]) => (labels.length > 0 ? { axis, label: labels.join(', ') } : []));
}
