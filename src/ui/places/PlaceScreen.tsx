import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { NameScreen } from '../people/NameScreen.tsx';
import { MapOfPlaces } from './MapOfPlaces.tsx';

export function PlaceScreen(): ReactNode {
  const { id } = useParams({ from: '/places/$id' });
  return (
    <NameScreen key={id} kind="place" id={id} renderMap={(page) => <MapOfPlaces places={[page]} isSmall />} />
  );
}
