import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';

/** Asks on a terminal without showing what is typed, or else takes the first line of standard input. */
export async function askSecret(): Promise<string> {
  const terminal = process.stdin.isTTY === true;
  const hidden = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: process.stdin, output: hidden, terminal });
  if (terminal) process.stderr.write('Passphrase or recovery key: ');
  try {
    for await (const line of lines) return line;
    throw new Error('No passphrase was given.');
  } finally {
    lines.close();
    if (terminal) process.stderr.write('\n');
  }
}
