import type { Axis } from '../../diary/encoding.ts';

/** An element with `data-axis` gets that axis's colours as `--axis` and `--axis-wash`. */
export const AXIS_NAMES: Record<Axis, string> = {
  time: 'When',
  place: 'Where',
  person: 'Who',
  event: 'What',
};
