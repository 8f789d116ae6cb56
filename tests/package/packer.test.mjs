import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { stockModuleBytes } from '../../dist/esm/runtime/decode.js';
import { ALPHABET } from '../../dist/esm/runtime/inlined.js';
import { bytesOf } from '../../dist/esm/runtime/text.js';
import { unpack } from '../../dist/esm/runtime/unpack.js';
import { literalOf } from '../../tools/dev/inline.mjs';
import { COMMITTED_PACKER, currentPacker, isCurrentPacker, pack } from '../../tools/dev/packer.mjs';
import { currentModule } from '../../tools/dev/stock-module.mjs';
import { seededRandom, seeds } from '../support/random.mjs';

const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const packer = await currentPacker();

const leb = (n) => (n < 128 ? [n] : [128 + (n % 128), ...leb(Math.floor(n / 128))]);
const sized = (bytes) => [...leb(bytes.length), ...bytes];
const moduleOf = (bodies, data = []) =>
  Uint8Array.from([
    ...HEADER,
    10,
    ...sized([...leb(bodies.length), ...bodies.flatMap(sized)]),
    11,
    ...sized(data),
  ]);

/** Well formed but meaningless, with far more locals, operands and nesting than the engine has. */
function randomModule(random) {
  const below = (limit) => Math.floor(random() * limit);
  const many = (count, make) => Array.from({ length: count }, make).flat();
  const number = () => leb(below(2 ** below(32)));
  const bytes = (count) => many(count, () => below(256));
  const instructions = [
    () => [0x0c + below(2), ...number()],
    () => [0x0e, 3, ...many(4, number)],
    () => [0x10, ...number()],
    () => [0x11, ...number(), 0],
    () => [0x20 + below(5), ...leb(below(2 ** below(10)))],
    () => [0x28 + below(23), below(4), ...number()],
    () => [0x3f + below(2), 0],
    () => [0x41 + below(2), ...number()],
    () => [0x43, ...bytes(4)],
    () => [0x44, ...bytes(8)],
    () => [0x45 + below(128)],
    () => [0xfc, 10, 0, 0],
    () => [0xfc, 11, 0],
    () => [0xfd, below(12), below(5), ...number()],
    () => [0xfd, 12 + below(2), ...bytes(16)],
    () => [0xfd, 21 + below(14), below(16)],
    () => [0xfd, 84 + below(8), below(4), ...number(), below(16)],
    () => [0xfd, ...leb(94 + below(162))],
  ];
  function body() {
    const depth = below(2 ** below(10));
    return [
      ...[1, ...number(), 0x7f],
      ...many(depth, () => [2 + below(3), 0x40]),
      ...many(below(300), () => [0x20, 0]),
      ...many(below(2 ** below(13)), () => instructions[below(instructions.length)]()),
      ...many(depth + 1, () => 0x0b),
    ];
  }
  return moduleOf(Array.from({ length: below(8) }, body), bytes(below(500)));
}

test('the committed packer was built from its sources', () => {
  assert.ok(isCurrentPacker(COMMITTED_PACKER), 'run `npm run module` and commit prebuilt/');
});

test('the inlined text unpacks to the very bytes of the stock module', async () => {
  assert.ok(readFileSync(await currentModule()).equals(stockModuleBytes()));
});

test('any module comes back from packing unchanged', () => {
  for (const seed of seeds(12)) {
    const module = randomModule(seededRandom(seed));
    const digits = bytesOf(JSON.parse(literalOf(pack(packer, module))));
    assert.deepEqual(unpack(packer, digits, module.length), module, `seed ${seed}`);
  }
});

test('an instruction that the packer misreads stops the build', () => {
  const immediateLikeEnd = [0xd2, 0x0b];
  const module = moduleOf([
    [0, ...immediateLikeEnd, 0x1a, 0x0b],
    [0, 0x0b],
  ]);
  assert.throws(() => pack(packer, module), /does not survive packing/);
});

test('every byte can be written as text that is safe in a string, in an inline script and in any encoding', () => {
  const bytes = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  assert.deepEqual(bytesOf(JSON.parse(literalOf(bytes))), bytes);
  assert.doesNotMatch(ALPHABET, /[^ -}]|["'`$\\<]/);
});
