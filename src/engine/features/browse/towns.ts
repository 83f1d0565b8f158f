// oxlint-disable-next-line typescript/triple-slash-reference -- Each project that reads the engine's types needs it.
/// <reference path="./gazetteer.d.ts" />
import gazetteerText from 'virtual:gazetteer';
import { readGazetteer } from '../../../catalogue/gazetteer.ts';
import { keyOfPlace, type TownPin, townPinsOf } from '../../../catalogue/town-pins.ts';
import type { EngineContext } from '../../host/context.ts';
import { diaryLanguage } from '../../host/diary-language.ts';
import { facetsIn, openCatalogue } from './catalogue-views.ts';

export async function townPins(context: EngineContext): Promise<TownPin[]> {
  const { catalogue } = await openCatalogue(context);
  const { places } = await facetsIn(catalogue);
  const gazetteer = readGazetteer(gazetteerText, new Set(places.map(keyOfPlace)));
  return townPinsOf(catalogue, places, gazetteer, await diaryLanguage());
}
