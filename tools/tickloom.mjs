#!/usr/bin/env node
// The `tickloom` command.
import { existsSync } from 'node:fs';
import { buildModule } from './lib/compile.mjs';
import { ToolError, VERSION, main, parseCommandLine } from './lib/system.mjs';

const USAGE = `Usage: tickloom build game.c [more.c ...] -o game.wasm [options]

Links a game's C coroutines and jobs with the library, for init({ module }).

  -o, --output FILE   where to write the module
  -I, --include DIR   look for headers here too
  -D, --define NAME   define a macro, as NAME or NAME=VALUE
  -g, --debug         keep function names, for stack traces and profiles
  -v, --version
  -h, --help`;

await main(async () => {
  const { values, positionals } = parseCommandLine(USAGE, {
    output: { type: 'string', short: 'o' },
    include: { type: 'string', short: 'I', multiple: true, default: [] },
    define: { type: 'string', short: 'D', multiple: true, default: [] },
    debug: { type: 'boolean', short: 'g', default: false },
    version: { type: 'boolean', short: 'v' },
    help: { type: 'boolean', short: 'h' },
  });
  if (values.help || values.version) {
    console.log(values.help ? USAGE : VERSION);
    return;
  }
  const [command, ...sources] = positionals;
  if (command !== 'build')
    throw new ToolError(`${command ? `unknown command "${command}"` : 'no command'}\n\n${USAGE}`);
  if (sources.length === 0) throw new ToolError('name at least one C file');
  if (!values.output) throw new ToolError('say where the module goes, with -o game.wasm');
  if (/\.[ch]$/.test(values.output)) throw new ToolError(`-o ${values.output} would overwrite a source file`);
  const missing = sources.find((source) => !existsSync(source));
  if (missing) throw new ToolError(`there is no file ${missing}`);

  const flags = [...values.include.map((path) => `-I${path}`), ...values.define.map((name) => `-D${name}`)];
  await buildModule({ output: values.output, sources, flags, keepNames: values.debug });
});
