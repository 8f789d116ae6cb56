#!/usr/bin/env node
// The `tickloom` command.
import { rmSync } from 'node:fs';
import { CPP_FILE, GameBuilder } from './lib/game.mjs';
import { requireTypesFile, writeNativeTypes } from './lib/native-types.mjs';
import { ToolError, VERSION, main, parseCommandLine, writeWhole } from './lib/system.mjs';
import { buildOnChange } from './lib/watch.mjs';

const USAGE = `Usage: tickloom build game.c [more.c ...] -o game.wasm [options]

Links a game's C coroutines and jobs with the library, for init({ module }).

  -o, --output FILE     where to write the module
  -I, --include DIR     look for headers here too
  -D, --define NAME     define a macro, as NAME or NAME=VALUE
  -g, --debug           keep function names, and write a source map
      --dev             optimise less, and build sooner
  -w, --watch           build as --dev does, again whenever a source or header is saved
      --types FILE      write a .d.ts of the coroutines and jobs, for native()
      --no-null-checks  let reads and writes through NULL pass, for speed
  -v, --version
  -h, --help`;

await main(async () => {
  const { values, positionals } = parseCommandLine(USAGE, {
    output: { type: 'string', short: 'o' },
    include: { type: 'string', short: 'I', multiple: true, default: [] },
    define: { type: 'string', short: 'D', multiple: true, default: [] },
    debug: { type: 'boolean', short: 'g' },
    dev: { type: 'boolean' },
    watch: { type: 'boolean', short: 'w' },
    types: { type: 'string' },
    'no-null-checks': { type: 'boolean' },
    version: { type: 'boolean', short: 'v' },
    help: { type: 'boolean', short: 'h' },
  });
  if (values.help || values.version) {
    console.log(values.help ? USAGE : VERSION);
    return;
  }
  const [command, ...sources] = positionals;
  const { output, types, watch } = values;
  if (command !== 'build')
    throw new ToolError(`${command ? `unknown command "${command}"` : 'no command'}\n\n${USAGE}`);
  if (sources.length === 0) throw new ToolError('name at least one C file');
  if (!output) throw new ToolError('say where the module goes, with -o game.wasm');
  if (/\.[ch]$/.test(output) || CPP_FILE.test(output))
    throw new ToolError(`-o ${output} would overwrite a source file`);
  if (types !== undefined) requireTypesFile('--types', types);

  const builder = new GameBuilder({
    sources,
    include: values.include,
    flags: values.define.map((name) => `-D${name}`),
    debug: values.debug,
    dev: values.dev || watch,
    nullChecks: !values['no-null-checks'],
  });
  const build = async () => {
    const { bytes, map } = await builder.build();
    if (map) writeWhole(`${output}.map`, map);
    else rmSync(`${output}.map`, { force: true });
    if (types) writeNativeTypes(types, [bytes]);
    writeWhole(output, bytes);
    if (watch) console.error(`tickloom: built ${output}`);
  };
  await (watch ? buildOnChange(builder, build) : build());
});
