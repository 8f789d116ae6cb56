// An authoritative World in a real Colyseus room, and two clients that predict and roll back.
import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { ALL, Timeline, World } from 'tickloom';
import { installPackages } from '../../tools/dev/setup.mjs';
import { seededDice } from '../support/random.mjs';

await installPackages(fileURLToPath(new URL('colyseus', import.meta.url)));
const { Client, Room, Server, WebSocketTransport } = await import('./colyseus/packages.mjs');

const HOST = '127.0.0.1';
const [FRAMES, FRAME_MS, DELAY_MS] = [240, 8, 40];
const SHOT = 10;
const IDLE = { run: 0, fires: false };

/** What every peer builds alike. A player's tag is its seat, from 1. */
function buildLevel() {
  const world = new World({ gravity: { y: 600 }, bounds: { width: 320, height: 160 } });
  const tiles = ['0000000000', '0000000000', '0000000000', '0000110000', '1111111111'].map((row) =>
    [...row].map(Number),
  );
  world.addTilemap({ tiles, tileWidth: 32, tileHeight: 32, kinds: { 1: { blocks: ALL } } });
  for (const tag of [1, 2]) world.addBody({ tag, x: 40 + 80 * tag, y: 20, data: `player ${tag}` });
  for (let i = 0; i < 8; i++) world.addBody({ x: 20 + 36 * i, y: 50, drag: { x: 200 } });
  world.events.on('collide', (...pair) => pair.find(({ tag }) => tag > SHOT)?.destroy());
  return world;
}

function playFrame(world, inputs) {
  for (const player of world.bodies.filter(({ tag }) => tag === 1 || tag === 2)) {
    const { run, fires } = inputs[player.tag - 1];
    player.velocity.x = 150 * run;
    const velocity = { x: 200 * run, y: -200 };
    if (fires) world.addBody({ tag: SHOT + player.tag, x: player.x, y: player.y - 12, radius: 3, velocity });
  }
  world.step(1 / 60);
}

const summaryOf = (world) => ({ hash: world.hash(), ids: world.bodies.map(({ id, tag }) => [id, tag]) });

/** Plays each frame with the newest input that it has, however late that came. */
function roomClass(onEnd) {
  return class extends Room {
    maxClients = 2;
    world = buildLevel();
    inputs = [IDLE, IDLE];
    frame = 0;

    onCreate() {
      this.onMessage('input', (client, input) => (this.inputs[this.clients.indexOf(client)] = input));
      let readyCount = 0;
      this.onMessage('ready', () => {
        if (++readyCount < 2) return;
        this.clients.forEach((client, seat) => client.send('start', seat));
        this.setSimulationInterval(() => this.tick(), FRAME_MS);
      });
    }

    tick() {
      if (this.frame === FRAMES) return;
      const { world, inputs } = this;
      playFrame(world, inputs);
      this.broadcast('frame', { frame: this.frame++, inputs, snapshot: world.snapshot({ tilemaps: false }) });
      if (this.frame === FRAMES) onEnd(summaryOf(world));
    }
  };
}

/** The two ways to take the server's word. Each leaves the world as it was after the confirmed frame. */
const CORRECTIONS = {
  'by replaying its inputs': ({ timeline, world, marks }, { frame, inputs }) => {
    timeline.rewind(marks[frame]);
    playFrame(world, inputs);
  },
  'by restoring its snapshots': ({ world }, { snapshot }) => world.restore(Uint8Array.from(snapshot)),
};

async function playAsClient(t, url, correct) {
  const room = await new Client(url).joinOrCreate('arena');
  t.after(() => room.connection.close());
  const world = buildLevel();
  const peer = { world, timeline: new Timeline([world]), marks: [] };
  const [own, hashes] = [[], []];
  let [seat, known, mispredictions] = [0, [IDLE, IDLE], 0];
  const later = (action) => setTimeout(action, DELAY_MS);

  function predict(frame) {
    peer.marks[frame]?.release();
    peer.marks[frame] = peer.timeline.mark();
    playFrame(world, known.with(seat, own[frame]));
    hashes[frame] = world.hash();
  }

  function takeTurn() {
    if (own.length === FRAMES) return;
    const { integer, chance } = seededDice(seat * 1000 + Math.floor(own.length / 6));
    const input = { run: integer(-1, 1), fires: chance(0.5) && own.length % 6 < 2 };
    own.push(input);
    later(() => room.connection.isOpen && room.send('input', input));
    predict(own.length - 1);
  }

  function hear(message) {
    const { frame, inputs } = message;
    while (own.length <= frame) takeTurn();
    known = inputs;
    correct(peer, message);
    if (world.hash() !== hashes[frame]) mispredictions++;
    for (let next = frame + 1; next < own.length; next++) predict(next);
  }

  await new Promise((resolve) => {
    room.onMessage('start', (given) => {
      seat = given;
      const timer = setInterval(takeTurn, FRAME_MS);
      t.after(() => clearInterval(timer));
    });
    room.onMessage('frame', (message) =>
      later(() => {
        hear(message);
        if (message.frame === FRAMES - 1) resolve();
      }),
    );
    room.send('ready');
  });
  return {
    summary: summaryOf(world),
    mispredictions,
    players: world.bodies.slice(0, 2).map(({ data }) => data),
  };
}

test(
  "clients that predict and roll back under delay end with the server's hash",
  { timeout: 60_000 },
  async (t) => {
    const http = createServer();
    const server = new Server({
      transport: new WebSocketTransport({ server: http }),
      greet: false,
      gracefullyShutdown: false,
    });
    let expected;
    server.define(
      'arena',
      roomClass((summary) => (expected = summary)),
    );
    await server.listen(0, HOST);
    t.after(() => server.gracefullyShutdown(false));

    const url = `ws://${HOST}:${http.address().port}`;
    const results = await Promise.all(
      Object.values(CORRECTIONS).map((correct) => playAsClient(t, url, correct)),
    );
    for (const [index, way] of Object.keys(CORRECTIONS).entries()) {
      const { summary, mispredictions, players } = results[index];
      assert.deepEqual(summary, expected, way);
      assert.deepEqual(players, ['player 1', 'player 2'], way);
      assert.ok(mispredictions > 0, way);
    }
    assert.ok(expected.ids.at(-1)[0] > 11, 'shots were fired');
  },
);
