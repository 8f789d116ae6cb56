// The physics scenes as plain data, which each engine builds in its own way, and what is measured of the outcome.
import { seededRandom } from '../../../support/random.mjs';

export const BOX = 8;
export const DT = 1 / 60;
export const BELT_SPEED = 120;
export const LANE_HEIGHT = 16;
export const QUEUE_LENGTH = 50;
const SQUARE = 24;
const TOP_SPEED = 100;

/** One box somewhere in each square of a walled room. */
export function gas(size) {
  const random = seededRandom(1);
  const across = Math.ceil(Math.sqrt(size));
  const boxes = Array.from({ length: size }, (_, i) => ({
    x: (i % across) * SQUARE + random() * (SQUARE - BOX),
    y: Math.floor(i / across) * SQUARE + random() * (SQUARE - BOX),
    vx: (2 * random() - 1) * TOP_SPEED,
    vy: (2 * random() - 1) * TOP_SPEED,
  }));
  return { width: across * SQUARE, height: across * SQUARE, gravity: 0, bounce: 1, boxes };
}

export function pile(size) {
  return { ...gas(size), gravity: 600, bounce: 0 };
}

/** Lanes that run right, into the room's wall. The boxes start 2 px apart. */
export function belts(size) {
  const lanes = Math.ceil(size / QUEUE_LENGTH);
  const width = 32 * LANE_HEIGHT;
  const boxes = Array.from({ length: size }, (_, i) => ({
    x: width - (BOX + 2) * ((i % QUEUE_LENGTH) + 1),
    y: Math.floor(i / QUEUE_LENGTH) * LANE_HEIGHT + (LANE_HEIGHT - BOX) / 2,
    vx: 0,
    vy: 0,
  }));
  return { width, height: lanes * LANE_HEIGHT, gravity: 0, bounce: 0, hasBelts: true, boxes };
}

/** The room's four walls, for engines that have no bounds. */
export function wallsOf({ width, height }) {
  const thickness = 64;
  const long = { x: -thickness, width: width + 2 * thickness, height: thickness };
  const tall = { y: 0, width: thickness, height };
  return [
    { ...long, y: -thickness },
    { ...long, y: height },
    { ...tall, x: -thickness },
    { ...tall, x: width },
  ];
}

/** How deep each box is inside its worst neighbour, in pixels. */
function overlapsOf(boxes) {
  const sorted = boxes.toSorted((a, b) => a.x - b.x);
  const depths = sorted.map(() => 0);
  sorted.forEach((a, i) => {
    for (let j = i + 1; j < sorted.length && sorted[j].x < a.x + BOX; j++) {
      const depth = BOX - Math.max(sorted[j].x - a.x, Math.abs(sorted[j].y - a.y));
      depths[i] = Math.max(depths[i], depth);
      depths[j] = Math.max(depths[j], depth);
    }
  });
  return depths;
}

/** Sums up where an engine has left the boxes. Each share is of all the boxes. */
export function outcomeOf(scene, boxes) {
  const mean = (value) => boxes.reduce((sum, box, i) => sum + value(box, scene.boxes[i]), 0) / boxes.length;
  const isInside = ({ x, y }) => x > -BOX && y > -BOX && x < scene.width && y < scene.height;
  const overlaps = overlapsOf(boxes);
  return {
    count: boxes.length,
    insideShare: mean(isInside),
    sunkShare: overlaps.filter((depth) => depth > BOX / 4).length / boxes.length,
    deepestOverlap: overlaps.reduce((a, b) => Math.max(a, b)),
    speed: mean(({ vx, vy }) => Math.hypot(vx, vy)),
    travel: mean((now, start) => Math.hypot(now.x - start.x, now.y - start.y)),
    /** The mean distance to the floor and to the right wall, over what it would be with the boxes packed tight. */
    pileHeight: mean(({ y }) => scene.height - y - BOX / 2) / ((boxes.length * BOX * BOX) / scene.width / 2),
    queueLength: mean(({ x }) => scene.width - x - BOX / 2) / ((QUEUE_LENGTH * BOX) / 2),
  };
}
