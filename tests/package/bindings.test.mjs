import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { BINDINGS, generateBindings } from '../../tools/dev/bindings/index.mjs';
import { readDeclarations } from '../../tools/dev/bindings/read.mjs';
import { typeScriptFor } from '../../tools/dev/bindings/write.mjs';
import { currentModule } from '../../tools/dev/stock-module.mjs';
import { ROOT } from '../../tools/lib/system.mjs';
import { findToolchain } from '../../tools/lib/toolchain.mjs';
import { scratchFolder } from '../node/support/scratch.mjs';

const committed = readFileSync(join(ROOT, BINDINGS), 'utf8').replaceAll('\r\n', '\n');

async function declarationsOf(t, code) {
  const file = join(scratchFolder(t), 'sample.c');
  writeFileSync(file, `#include <stdbool.h>\n#include <stdint.h>\n#include "core/export.h"\n${code}`);
  return readDeclarations(file, await findToolchain({ pinned: true }));
}

test('the generated bindings are those of the present C', async () => {
  assert.ok(committed === (await generateBindings()), `Run \`npm run module\` and commit ${BINDINGS}`);
});

test('the typed exports are the functions that the module exports', async () => {
  const module = new WebAssembly.Module(readFileSync(await currentModule()));
  const exported = WebAssembly.Module.exports(module)
    .filter(({ kind, name }) => kind === 'function' && !/^(_initialize$|native__)/.test(name))
    .map(({ name }) => name);
  assert.deepEqual(committed.match(/(?<=^ {2})\w+(?=\()/gm), exported.sort());
});

test('layouts, constants and signatures come out as wasm32 has them', async (t) => {
  const sample = await declarationsOf(
    t,
    `enum { TL_LOW = -2, TL_NEXT, TL_BIT = 1 << 4 };
    #define TL_ALL UINT32_MAX
    #define TL_BOTH (TL_BIT | 1u)
    #define TL_SMALL 1e-7
    #define TL_TEXT "no number"
    #define TL_ALIGNED __attribute__((aligned(16)))
    typedef uint64_t tl_hash;
    typedef struct {
        uint8_t tag;
        bool bit : 1;
        void *next;
        union { double number; struct { uint32_t low, high; }; };
        struct { uint16_t x, y; } cell;
        double rest[];
    } tl_sample;
    TL_EXPORT(digest) tl_hash other_name(const tl_sample *sample, bool is_deep, uint64_t *out) { return 0; }
    TL_EXPORT(is_ready) bool is_ready(int64_t since) { return true; }`,
  );
  const lines = typeScriptFor([sample, sample]).match(/^( {2}|export const ).*/gm);
  assert.deepEqual(lines, [
    '  digest(sample: number, is_deep: boolean | number, out: number): bigint;',
    '  is_ready(since: bigint): 0 | 1;',
    'export const TL_ALL = 4294967295;',
    'export const TL_BIT = 16;',
    'export const TL_BOTH = 17;',
    'export const TL_LOW = -2;',
    'export const TL_NEXT = -1;',
    'export const TL_SMALL = 1e-7;',
    'export const enum tl_sample {',
    '  tag = 0, // uint8_t',
    '  next = 4, // void *',
    '  number = 8, // double',
    '  low = 8, // uint32_t',
    '  high = 12, // uint32_t',
    '  cell = 16, // struct',
    '  cell_x = 16, // uint16_t',
    '  cell_y = 18, // uint16_t',
    '  rest = 24, // double[]',
    '  SIZE = 24,',
  ]);

  const clash = { ...sample, constants: [{ name: 'TL_BIT', value: 1 }] };
  assert.throws(() => typeScriptFor([sample, clash]), /TL_BIT means two things/);
});

test('an export that passes a struct by value is refused', async (t) => {
  const code = 'typedef struct tl_pair { double x, y; } tl_pair; TL_EXPORT(move) void move(tl_pair by) {}';
  await assert.rejects(declarationsOf(t, code), /move passes a struct tl_pair by value/);
});
