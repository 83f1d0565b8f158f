import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Axis } from '../../diary/encoding.ts';
import type { Memory } from '../../diary/memory.ts';
import { useEngineCall } from '../bridge/queries.ts';
import { useFacets } from '../filters/use-facets.ts';
import { chipClass } from '../kit/Chip.tsx';
import { formatCoordinates, formatTime, formatWhen } from '../kit/format.ts';
import { Hint, Row } from '../kit/Layout.tsx';
import { useDebounced } from '../kit/use-debounced.ts';
import type { PhotoFacts } from './photo-facts.ts';
import { placeAt, settlePlace } from './places.ts';

const PAUSE_MS = 700;
const READ_CHARS = 20_000;
const MOST_NAMES = 8;

interface OfferProps {
  memory: Memory;
  onAccept: (fields: Partial<Memory>) => void;
}

interface Offer {
  axis: Axis;
  verb: string;
  label: string;
  fields: Partial<Memory>;
}

function Offers({
  from,
  offers,
  onAccept,
}: { from: string; offers: Offer[] } & Pick<OfferProps, 'onAccept'>): ReactNode {
  if (offers.length === 0) return null;
  return (
    <Row role="group" aria-label={from}>
      <Hint>{from}</Hint>
      {offers.map(({ axis, verb, label, fields }) => (
        <button
          key={axis + label}
          type="button"
          className={chipClass}
          data-axis={axis}
          aria-label={`${verb} ${label}`}
          onClick={() => onAccept(fields)}
        >
          <Plus aria-hidden />
          <bdi>{label}</bdi>
        </button>
      ))}
    </Row>
  );
}

/** The people and places that the text names and the entry's fields do not. */
export function NameOffers({ memory, onAccept }: OfferProps): ReactNode {
  const text = useDebounced(memory.text, PAUSE_MS).slice(-READ_CHARS);
  const known = useFacets().data?.places ?? [];
  const { data: found } = useEngineCall('teach', 'namesIn', [text], {
    topics: ['knowledge'],
    keepPrevious: true,
  });
  const people = (found?.people ?? []).filter((name) => !memory.people.includes(name));
  const places = memory.place?.name ? [] : (found?.places ?? []);
  const offers: Offer[] = [
    ...people.slice(0, MOST_NAMES).map((name) => ({
      axis: 'person' as const,
      verb: 'Add',
      label: name,
      fields: { people: [...memory.people, name] },
    })),
    ...places.slice(0, MOST_NAMES).map((name) => ({
      axis: 'place' as const,
      verb: 'Set the place to',
      label: name,
      fields: { place: settlePlace(memory.place, name, known) },
    })),
  ];
  return <Offers from="Found in your text" offers={offers} onAccept={onAccept} />;
}

export function PhotoOffers({
  facts: { when, coordinates },
  memory,
  onAccept,
}: OfferProps & { facts: PhotoFacts }): ReactNode {
  const known = useFacets().data?.places ?? [];
  const offers: Offer[] = [];
  if (when !== null && when !== memory.when) {
    offers.push({
      axis: 'time',
      verb: 'Set the date to',
      label: `${formatWhen(when)}, ${formatTime(when)}`,
      fields: { when },
    });
  }
  if (coordinates && coordinates[0] !== memory.place?.latitude) {
    const found = placeAt(coordinates, known);
    const place = { ...found, name: memory.place?.name || found.name };
    const label = [place.name, formatCoordinates(place)].filter(Boolean).join(', ');
    offers.push({ axis: 'place', verb: 'Set the place to', label, fields: { place } });
  }
  return <Offers from="From your photo" offers={offers} onAccept={onAccept} />;
}
