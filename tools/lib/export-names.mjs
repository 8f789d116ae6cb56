// The bindings' exports get short names, in every module and in dist/, since each name is downloaded twice.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFiles } from './sources.mjs';
import { ROOT } from './system.mjs';

const HEADER_BYTES = 8;
const EXPORT_SECTION = 7;

/**
 * By long name. Only those with an underscore, which no other property in the TypeScript has.
 * @returns {Map<string, string>}
 */
export function shortExportNames() {
  const names = listFiles('src/bindings', /\.c$/).flatMap(
    (file) => readFileSync(join(ROOT, file), 'utf8').match(/(?<=TL_EXPORT\()\w+_\w+/g) ?? [],
  );
  return new Map(names.map((name, index) => [name, `$${index.toString(36)}`]));
}

/** @type {(number: number) => number[]} */
const leb = (number) => (number < 128 ? [number] : [128 + (number % 128), ...leb(number >> 7)]);

/** @param {Buffer} module */
export function withShortExportNames(module) {
  let at = HEADER_BYTES;
  /** @type {() => number} */
  const readNumber = () => (module[at] < 128 ? module[at++] : module[at++] - 128 + 128 * readNumber());
  const readSized = () => {
    const size = readNumber();
    return module.subarray(at, (at += size));
  };
  while (module[at++] !== EXPORT_SECTION) readSized();
  const before = module.subarray(0, at);
  readNumber();

  const shortNames = shortExportNames();
  const count = readNumber();
  const section = leb(count);
  for (let i = 0; i < count; i++) {
    const long = readSized().toString();
    const name = Buffer.from(shortNames.get(long) ?? long);
    section.push(...leb(name.length), ...name, module[at++], ...leb(readNumber()));
  }
  return Buffer.concat([before, Buffer.from([...leb(section.length), ...section]), module.subarray(at)]);
}
