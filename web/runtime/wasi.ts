// The little of WASI that a game's C is likely to reach: printing, the time and exit.
import { decodeText, u32, u8 } from './heap.js';

const STDERR = 2;
const NEWLINE = 10;
const NOT_SUPPORTED = 52;

export function wasiFunction(name: string): (...args: number[]) => number {
  if (name === 'fd_write') return consoleWriter();
  if (name === 'proc_exit') return exit;
  if (name === 'clock_time_get') return readClock;
  if (name === 'environ_sizes_get') return reportNoEnvironment;
  return () => (name === 'environ_get' ? 0 : NOT_SUPPORTED);
}

/** The console takes whole lines, so each file keeps its unfinished one. */
function consoleWriter(): (file: number, vectors: number, count: number, written: number) => number {
  const lines: (number[] | undefined)[] = [];
  return (file, vectors, count, written) => {
    const line = (lines[file] ??= []);
    let total = 0;
    for (let at = vectors >> 2; count > 0; count--, at += 2) {
      for (const byte of u8.slice(u32[at], u32[at] + u32[at + 1])) {
        total++;
        if (byte !== NEWLINE) line.push(byte);
        else console[file === STDERR ? 'error' : 'log'](decodeText(new Uint8Array(line.splice(0))));
      }
    }
    u32[written >> 2] = total;
    return 0;
  };
}

function exit(code: number): never {
  throw new Error(`the C code called exit(${code})`);
}

function readClock(clock: number, _precision: number, result: number): number {
  const milliseconds = clock === 0 ? Date.now() : performance.now();
  new DataView(u8.buffer).setBigUint64(result, BigInt(Math.round(milliseconds * 1e6)), true);
  return 0;
}

function reportNoEnvironment(count: number, size: number): number {
  u32[count >> 2] = u32[size >> 2] = 0;
  return 0;
}
