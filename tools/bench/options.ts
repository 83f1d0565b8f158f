import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf } from '../../src/base/errors.ts';
import { PROJECT_ROOT } from '../app/fingerprint.ts';

export const USAGE = `Usage: npm run bench -- [--json FILE] [--data FOLDER] [--sizes N,N] [--plot FILE] [--backend webgpu | --imports | --linked | --reader]

  --json FILE     write the ratios and every figure as JSON
  --data FOLDER   take the texts from its memories.jsonl, not from the sample diary
  --sizes N,N     numbers of passages (default 1000,10000,100000)
  --plot FILE     write the growth plot as SVG
  --backend NAME  wasm (default), or webgpu to measure only indexing there, with its dispatches and read-backs
  --imports       measure only previews of small files, and saving during an import
  --linked        measure only linking a folder, rescanning it and following an edit
  --reader        measure only the reader's check of a query, beside indexing`;

const MIN_SIZE = 100;

export interface Options {
  isHelp: boolean;
  isGpuOnly: boolean;
  isImportsOnly: boolean;
  isLinkedOnly: boolean;
  isReaderOnly: boolean;
  jsonFile: string | null;
  plotFile: string | null;
  textsFile: string;
  /** How the report names the texts. */
  textsName: string;
  /** Ascending. */
  sizes: number[];
}

function parseSizes(text: string): number[] {
  const sizes = text.split(',').map(Number);
  if (sizes.every((size) => Number.isInteger(size) && size >= MIN_SIZE))
    return [...new Set(sizes)].sort((a, b) => a - b);
  throw new Error(`--sizes takes whole numbers of at least ${MIN_SIZE}, with commas between, not "${text}".`);
}

/** Paths are relative to `cwd`. */
export function parseOptions(args: string[], cwd: string): Options {
  try {
    const { values } = parseArgs({
      args,
      options: {
        json: { type: 'string' },
        data: { type: 'string' },
        plot: { type: 'string' },
        sizes: { type: 'string', default: '1000,10000,100000' },
        backend: { type: 'string', default: 'wasm' },
        imports: { type: 'boolean', default: false },
        linked: { type: 'boolean', default: false },
        reader: { type: 'boolean', default: false },
        help: { type: 'boolean', default: false },
      },
    });
    const { json, data, plot, backend } = values;
    if (backend !== 'wasm' && backend !== 'webgpu')
      throw new Error(`--backend takes wasm or webgpu, not "${backend}".`);
    if (backend === 'webgpu' && (values.imports || values.linked || values.reader || plot !== undefined))
      throw new Error('--backend webgpu goes with none of --imports, --linked, --reader and --plot.');
    if (values.imports && plot !== undefined)
      throw new Error('--imports measures nothing that --plot draws.');
    if (values.reader && (values.imports || plot !== undefined))
      throw new Error('--reader goes with neither --imports nor --plot.');
    if (values.linked && (values.imports || values.reader || plot !== undefined))
      throw new Error('--linked goes with none of --imports, --reader and --plot.');
    return {
      isHelp: values.help,
      isGpuOnly: backend === 'webgpu',
      isImportsOnly: values.imports,
      isLinkedOnly: values.linked,
      isReaderOnly: values.reader,
      jsonFile: json === undefined ? null : resolve(cwd, json),
      plotFile: plot === undefined ? null : resolve(cwd, plot),
      textsFile:
        data === undefined
          ? join(PROJECT_ROOT, 'public', 'sample-diary.jsonl')
          : resolve(cwd, data, 'memories.jsonl'),
      textsName: `${data === undefined ? 'the sample diary' : data} and variations of it`,
      sizes: parseSizes(values.sizes),
    };
  } catch (cause) {
    throw new Error(`${messageOf(cause)}\n\n${USAGE}`, { cause });
  }
}
