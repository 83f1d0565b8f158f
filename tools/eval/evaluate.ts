import type { Encoder } from '../../src/diary/encoding.ts';
import { languagesToOffer } from '../../src/search/blend/english.ts';
import { SHORTLIST_MEMORIES } from '../../src/search/rank/rank.ts';
import type { SearchIndex } from '../../src/search/search-index.ts';
import type { IndexProgress, Readers, Signal } from '../../src/search/types.ts';
import { type QuerySignals, signalsOf } from './fit/signals.ts';
import { embedAll, indexScope, lineOf, requestFor } from './indexed-scope.ts';
import type { EvalQuery, EvalSet, Scope } from './read-set.ts';
import { isAnswerable, type Run } from './report.ts';

export interface Plan {
  without: Signal[];
  /** Each of these is also switched off in a run of its own. */
  ablations: Signal[];
  /** Asks each answerable query again with its answers taken out of the diary. */
  shouldTakeOutAnswers: boolean;
  /** Also lists each answerable query's candidates, with what was measured of them. */
  shouldKeepSignals?: boolean;
}

interface Models {
  encoder: Encoder;
  readers: Readers;
  /** Opens Other languages, for a diary that the app would offer it for. */
  languages?: (() => Promise<Encoder>) | undefined;
}

export interface Evaluation {
  run: Run;
  ablated: Map<Signal, Run>;
  withoutAnswers: Run;
  signals: QuerySignals[];
}

async function whileAbsent<T>(
  index: SearchIndex,
  scope: Scope,
  ids: string[],
  work: () => Promise<T>,
): Promise<T> {
  await index.apply([], ids, '');
  const result = await work();
  await index.apply(
    scope.memories.filter(({ id }) => ids.includes(id)),
    [],
    '',
  );
  return result;
}

export async function evaluate(
  set: EvalSet,
  { encoder, readers, languages }: Models,
  plan: Plan,
  report: (progress: string) => void = () => {},
): Promise<Evaluation> {
  const run: Run = new Map();
  const ablated = new Map(plan.ablations.map((signal): [Signal, Run] => [signal, new Map()]));
  const withoutAnswers: Run = new Map();
  const signals: QuerySignals[] = [];

  for (const [at, scope] of set.scopes.entries()) {
    const label = `Diary ${at + 1} of ${set.scopes.length}`;
    const onProgress = ({ embedded, passages }: IndexProgress): void =>
      report(`${label}: embedded ${embedded} of ${passages} passages`);
    const index = await indexScope(scope, encoder, onProgress);
    const others = languages && languagesToOffer(index.languages()).length > 0 ? [await languages()] : [];
    for (const other of others) await embedAll(index, other, onProgress);
    const ask = async (into: Run, query: EvalQuery, without: Signal[]): Promise<void> => {
      const response = await index.search(requestFor(query, scope, without), [encoder, ...others], readers);
      into.set(query, { id: query.id, ...lineOf(response) });
    };
    for (const [done, query] of scope.queries.entries()) {
      report(`${label}: ranked ${done} of ${scope.queries.length} queries`);
      await ask(run, query, plan.without);
      if (plan.shouldKeepSignals && isAnswerable(query)) {
        const request = { ...requestFor(query, scope, plan.without), limit: SHORTLIST_MEMORIES };
        signals.push(...signalsOf(query, await index.search(request, [encoder, ...others], 'later')));
      }
      for (const [signal, into] of ablated) await ask(into, query, [...plan.without, signal]);
    }
    for (const query of plan.shouldTakeOutAnswers ? scope.queries.filter(isAnswerable) : []) {
      await whileAbsent(index, scope, query.relevant ?? [], () => ask(withoutAnswers, query, plan.without));
    }
  }
  return { run, ablated, withoutAnswers, signals };
}
