// Where our result may differ from Phaser's, decided from Phaser's own step and plain geometry.
//
// A body or a solid is `{ from, to }`, two boxes. A solid also has its `bias`, and may be `isOneWay`, `isTile` or `isVetoed`.
const EPSILON = 1e-6;

const overlaps = (a, b) => [
  Math.min(a.x + a.width - b.x, b.x + b.width - a.x),
  Math.min(a.y + a.height - b.y, b.y + b.height - a.y),
];
export const depth = (a, b) => Math.min(...overlaps(a, b));

const between = ({ from, to }, share) => ({
  ...to,
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

const startsAbove = (body, solid) => body.from.y + body.from.height <= solid.from.y + EPSILON;
const canStop = (body, solid) =>
  !solid.isVetoed && depth(body.from, solid.from) <= EPSILON && (!solid.isOneWay || startsAbove(body, solid));

/** A circle meets tiles as a box, and bodies as a circle. */
function depthIn(body, box, solid, solidBox) {
  if (!body.isCircle || solid.isTile) return depth(box, solidBox);
  const radius = box.width / 2;
  const gap = (centre, low, size) => Math.max(low - centre, centre - low - size, 0);
  return (
    radius -
    Math.hypot(
      gap(box.x + radius, solidBox.x, solidBox.width),
      gap(box.y + radius, solidBox.y, solidBox.height),
    )
  );
}

export const endsInside = (body, solid) =>
  !solid.isVetoed &&
  depthIn(body, body.to, solid, solid.to) > EPSILON &&
  depthIn(body, body.from, solid, solid.from) <= EPSILON &&
  (!solid.isOneWay || (startsAbove(body, solid) && overlaps(body.from, solid.from)[0] > EPSILON));

const landsInside = (body, solid) =>
  solid.isOneWay && canStop(body, solid) && depth(body.to, solid.to) > EPSILON;

function deepestOnTheWay(body, solid) {
  const samples = Array.from({ length: 201 }, (_, i) =>
    depthIn(body, between(body, i / 200), solid, between(solid, i / 200)),
  );
  return Math.max(...samples);
}

export function goesThrough(body, solid) {
  if (!canStop(body, solid)) return false;
  const isBeyond = (low, size) =>
    [body.from, body.to].some((a, i) => {
      const [b, solids] = [[body.to, body.from][i], i ? [solid.to, solid.from] : [solid.from, solid.to]];
      return (
        a[low] + a[size] <= solids[0][low] + EPSILON && b[low] >= solids[1][low] + solids[1][size] - EPSILON
      );
    });
  const deepest = deepestOnTheWay(body, solid);
  return deepest > solid.bias || (deepest > EPSILON && (isBeyond('x', 'width') || isBeyond('y', 'height')));
}

const FACES = {
  right: ['x', 'width', 0],
  left: ['x', 'width', 1],
  down: ['y', 'height', 0],
  up: ['y', 'height', 1],
};

/** Whether a body was stopped on a side, at a face against which another solid lies, even one that is vetoed later. */
function isSnagged(body, side, solids) {
  const [low, size, isFar] = FACES[side];
  const [across, length] = low === 'x' ? ['y', 'height'] : ['x', 'width'];
  const edge = body.to[low] + (isFar ? 0 : body.to[size]);
  const hasEdge = ({ to }, far) => Math.abs(to[low] + (far ? to[size] : 0) - edge) <= EPSILON;
  const reach = body.speed + EPSILON;
  const isAt = ({ to }) =>
    to[across] < body.to[across] + body.to[length] + reach &&
    to[across] + to[length] > body.to[across] - reach;
  const isCovered = ({ to }) =>
    solids.some(
      ({ to: cover, isOneWay }) =>
        !isOneWay &&
        cover !== to &&
        (isFar
          ? cover[low] <= edge + EPSILON && cover[low] + cover[size] > edge + EPSILON
          : cover[low] < edge - EPSILON && cover[low] + cover[size] >= edge - EPSILON) &&
        cover[across] < to[across] + to[length] &&
        cover[across] + cover[length] > to[across],
    );
  return solids.some((solid) => hasEdge(solid, isFar) && isAt(solid) && isCovered(solid));
}

const ridesDown = (body, solid) =>
  solid.to.y > solid.from.y &&
  body.wasOnFloor &&
  overlaps(body.from, solid.from)[0] > 0 &&
  Math.abs(body.from.y + body.from.height - solid.from.y) <=
    Math.abs(solid.to.y - solid.from.y) * 2 + EPSILON;

/** By hand, Phaser carries a rider by the last of a frame's steps alone. */
const slips = (body, solid) =>
  body.steps > 1 &&
  solid.to.x !== solid.from.x &&
  Math.abs(overlaps(body.to, solid.to)[1]) <= EPSILON &&
  overlaps(body.to, solid.to)[0] > -body.speed;

export const isInBounds = (box, bounds) =>
  overlaps(box, bounds).every((overlap, axis) => overlap >= (axis ? box.height : box.width) - EPSILON);

const isCarriedOut = (body, solid) =>
  solid.to.x !== solid.from.x && depth(body.to, solid.to) >= -EPSILON && !isInBounds(body.to, body.bounds);

/** Phaser calls back, and does nothing else, for a body that slides along a face a last bit too deep. */
const isSunkByRounding = ({ to }, solid) => depth(to, solid.to) > 0 && depth(to, solid.to) < 1e-12;

/** Whether a circle comes to a solid's corner, and not only to its faces. */
function meetsCurve(body, solid) {
  const reach = body.speed + Math.abs(solid.to.x - solid.from.x) + Math.abs(solid.to.y - solid.from.y);
  if (!body.isCircle || solid.isTile || depth(body.from, solid.to) <= -2 * reach) return false;
  const isPastFace = (low, size) =>
    Math.abs(body.from[low] + body.from[size] / 2 - solid.to[low] - solid.to[size] / 2) >
    solid.to[size] / 2 - reach;
  return isPastFace('x', 'width') && isPastFace('y', 'height');
}

/** Names the exception that Phaser's step falls under, if any. `body.stops` lists where it was stopped, and on which side. */
export function exceptionFor(body, solids) {
  const any = (test) => solids.some((solid) => test(body, solid));
  if (any(endsInside) || any(landsInside) || any(isCarriedOut)) return 'inside';
  if (any(goesThrough)) return 'through';
  if (body.stops.some(({ side, box }) => isSnagged({ ...body, to: box }, side, solids))) return 'seam';
  if (any(ridesDown) || any(slips)) return 'rider';
  if (any(isSunkByRounding) && body.stops.length === 0) return 'rounding';
  if (any(meetsCurve)) return 'curve';
  return undefined;
}
