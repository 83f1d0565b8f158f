import { livePassageCount, type Segment } from './segment.ts';

/** Bounds the time of one merge and the size of one stored block. */
export const MAX_SEGMENT_PASSAGES = 8192;
/** This many segments of one size class become one, so a passage is rewritten a few times in its life. */
const MERGE_WIDTH = 6;
const MAX_DEAD_SHARE = 0.3;

/** The segments that should be rewritten as one next, or none. */
export function chooseMerge(segments: readonly Segment[]): Segment[] {
  const classes = new Map<number, { members: Segment[]; passages: number }>();
  for (const segment of segments) {
    const live = livePassageCount(segment);
    if (live < segment.keys.length * (1 - MAX_DEAD_SHARE)) return [segment];
    if (live > MAX_SEGMENT_PASSAGES / 2) continue;
    const sizeClass = Math.floor(Math.log(live) / Math.log(MERGE_WIDTH));
    const group = classes.get(sizeClass) ?? { members: [], passages: 0 };
    if (group.passages + live > MAX_SEGMENT_PASSAGES) return group.members;
    group.members.push(segment);
    group.passages += live;
    if (group.members.length === MERGE_WIDTH) return group.members;
    classes.set(sizeClass, group);
  }
  return [];
}
