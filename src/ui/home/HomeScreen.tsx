import type { ReactNode } from 'react';
import { queryProblem } from '../../diary/query-limit.ts';
import { useMemoryCount } from '../bridge/use-memory-count.ts';
import { ModelNotice } from '../encoder/ModelNotice.tsx';
import { Deferred } from '../kit/Deferred.tsx';
import { Screen } from '../kit/Layout.tsx';
import { lazyPart } from '../kit/lazy-part.ts';
import { Loaded } from '../kit/States.tsx';
import { OfflineStatus } from '../offline/OfflineStatus.tsx';
import { Results, usePreloadedResults } from '../search/Results.tsx';
import { SearchBox } from '../search/SearchBox.tsx';
import { useSearchState } from '../search/search-state.ts';
import styles from './HomeScreen.module.css';

const Overview = lazyPart(async () => (await import('./Overview.tsx')).Overview);
const Welcome = lazyPart(async () => (await import('./Welcome.tsx')).Welcome);
const FolderNotices = lazyPart(async () => (await import('../linked/FolderNotices.tsx')).FolderNotices);

export function HomeScreen(): ReactNode {
  const { search, change, setText, isLoaded } = useSearchState();
  const count = useMemoryCount();
  const isSearching = search.text.trim() !== '';
  usePreloadedResults(isSearching || !!count.data);

  return (
    <Screen title="Whenabouts" heading={null}>
      <div className={styles.top}>
        <h1>What do you remember?</h1>
        <SearchBox text={search.text} onChange={setText} />
      </div>
      <ModelNotice />
      <Deferred>{!!count.data && <FolderNotices />}</Deferred>
      {isSearching && count.data !== 0
        ? !queryProblem(search.text) && <Results search={search} onChange={change} />
        : isLoaded && (
            <Loaded query={count}>
              {(memories) => <Deferred>{memories === 0 ? <Welcome /> : <Overview />}</Deferred>}
            </Loaded>
          )}
      <div className={styles.foot}>
        <OfflineStatus />
      </div>
    </Screen>
  );
}
