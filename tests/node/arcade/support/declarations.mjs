// Reads Arcade's public API out of Phaser's type declarations, which a tool writes with even indentation.
import { readFileSync } from 'node:fs';

const MEMBER = /^ {16}(?<readonly>readonly )?(?<name>\w+)(?<optional>\?)?(?<next>[(<:])/;

/** Gives `{ Body: { methods, properties, writable }, ... }`, and the keys of the world's configuration. */
export function declaredArcade(packageName) {
  const file = new URL(`../../../../node_modules/${packageName}/types/phaser.d.ts`, import.meta.url);
  const text = readFileSync(file, 'utf8');
  const blockAt = (start, end) => text.slice(start, text.indexOf(end, start));

  const classes = {};
  let members;
  for (const line of blockAt(text.lastIndexOf('\n        namespace Arcade {'), '\n        }').split(
    /\r?\n/,
  )) {
    const opened = /^ {12}(class|namespace) (\w+)/.exec(line);
    if (opened) members = { methods: [], properties: [], writable: [] };
    if (opened?.[1] === 'class') classes[opened[2]] = members;
    const { name, next, readonly } = MEMBER.exec(line)?.groups ?? {};
    if (!name || name === 'constructor') continue;
    members[next === ':' ? 'properties' : 'methods'].push(name);
    if (next === ':' && !readonly) members.writable.push(name);
  }

  const config = blockAt(text.indexOf('type ArcadeWorldConfig = {'), '};');
  return { classes, configKeys: [...config.matchAll(/^ +(\w+)\?:/gm)].map((match) => match[1]) };
}
