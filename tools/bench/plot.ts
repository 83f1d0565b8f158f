import { type Figures, hasFailed, type SizeResult } from './results.ts';

const PANEL = { width: 290, height: 260, left: 58, right: 32, top: 40, bottom: 44 };
const LEGEND_HEIGHT = 30;
const COLOURS = { ours: '#1d5f63', orama: '#b0651a', ink: '#2a2622', grid: '#e4ddcf', paper: '#faf7f1' };

const PANELS: { title: string; key: keyof Figures; unit: number }[] = [
  { title: 'One query, ms', key: 'queryMs', unit: 1 },
  { title: 'Opening to first result, ms', key: 'openMs', unit: 1 },
  { title: 'Memory, MB', key: 'memoryBytes', unit: 1e6 },
];

type Point = [size: number, value: number];
type Scale = (value: number) => number;

function logScale([low, high]: [number, number], [from, to]: [number, number]): Scale {
  const span = Math.log(high / low) || 1;
  return (value) => Math.round(from + ((to - from) * Math.log(value / low)) / span);
}

/** The powers of ten that enclose the values. */
function decades(values: number[]): number[] {
  const first = Math.floor(Math.log10(Math.min(...values)));
  const last = Math.ceil(Math.log10(Math.max(...values)));
  return Array.from({ length: last - first + 1 }, (_, step) => 10 ** (first + step));
}

function label(x: number, y: number, text: string | number, attributes: string): string {
  return `<text x="${x}" y="${y}" ${attributes}>${text.toLocaleString('en')}</text>`;
}

function line(points: Point[], colour: string, x: Scale, y: Scale): string[] {
  const path = points.map(([size, value]) => `${x(size)},${y(value)}`).join(' ');
  return [
    `<polyline points="${path}" fill="none" stroke="${colour}" stroke-width="2"/>`,
    ...points.map(([size, value]) => `<circle cx="${x(size)}" cy="${y(value)}" r="3.5" fill="${colour}"/>`),
  ];
}

function panel(results: SizeResult[], { title, key, unit }: (typeof PANELS)[number]): string[] {
  const ours = results.map(({ size, ours: figures }): Point => [size, figures[key] / unit]);
  const peer = results.flatMap(({ size, orama }): Point[] =>
    hasFailed(orama) ? [] : [[size, orama[key] / unit]],
  );
  const sizes = results.map(({ size }) => size);
  const ticks = decades([...ours, ...peer].map(([, value]) => value));
  const [right, bottom] = [PANEL.width - PANEL.right, PANEL.height - PANEL.bottom];
  const x = logScale([Math.min(...sizes), Math.max(...sizes)], [PANEL.left, right]);
  const y = logScale([Math.min(...ticks), Math.max(...ticks)], [bottom, PANEL.top]);
  return [
    label(PANEL.left, 24, title, 'font-weight="bold"'),
    ...ticks.map((tick) => `<path d="M${PANEL.left} ${y(tick)}H${right}" stroke="${COLOURS.grid}"/>`),
    ...ticks.map((tick) => label(PANEL.left - 8, y(tick) + 4, tick, 'text-anchor="end"')),
    ...sizes.map((size) => label(x(size), bottom + 18, size, 'text-anchor="middle"')),
    label((PANEL.left + right) / 2, bottom + 36, 'passages', 'text-anchor="middle"'),
    ...line(peer, COLOURS.orama, x, y),
    ...line(ours, COLOURS.ours, x, y),
  ];
}

/** How time and memory grow with the diary, as SVG with logarithmic axes. */
export function plotGrowth(results: SizeResult[]): string {
  const [width, height] = [PANELS.length * PANEL.width, PANEL.height + LEGEND_HEIGHT];
  const legendY = height - 12;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="12" fill="${COLOURS.ink}">`,
    '<title>Query time, opening time and memory by size of diary, for Whenabouts and Orama</title>',
    `<rect width="${width}" height="${height}" fill="${COLOURS.paper}"/>`,
    ...PANELS.flatMap((each, at) => [
      `<g transform="translate(${at * PANEL.width})">`,
      ...panel(results, each),
      '</g>',
    ]),
    label(width / 2 - 12, legendY, '● Whenabouts', `text-anchor="end" fill="${COLOURS.ours}"`),
    label(width / 2 + 12, legendY, '● Orama', `fill="${COLOURS.orama}"`),
    '</svg>\n',
  ].join('\n');
}
