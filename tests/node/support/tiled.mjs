// Levels as Tiled saves them.
export const [FLIP_X, FLIP_Y, FLIP_DIAGONAL] = [0x80000000, 0x40000000, 0x20000000];
/** Every combination of those. */
export const FLIPS = Array.from({ length: 8 }, (_, bits) => bits * FLIP_DIAGONAL);

/** A polygon from x, y, x, y… */
export const polygon = (...numbers) =>
  Array.from({ length: numbers.length / 2 }, (_, i) => ({ x: numbers[2 * i], y: numbers[2 * i + 1] }));

export const RISE = polygon(0, 32, 32, 0, 32, 32);
export const FALL = polygon(0, 0, 32, 32, 0, 32);

/** One layer, "ground", of 32 px tiles. `shapes` holds the collision objects of tiles 1, 2 and so on. */
export function tiledMap(rows, shapes) {
  const size = { width: rows[0].length, height: rows.length };
  const tile = { tilewidth: 32, tileheight: 32 };
  const usual = { name: '', type: '', x: 0, y: 0, width: 0, height: 0, rotation: 0, visible: true };
  const tiles = shapes.map((objects, id) => ({
    id,
    objectgroup: {
      type: 'objectgroup',
      draworder: 'index',
      objects: objects.map((object, i) => ({ id: i + 1, ...usual, ...object })),
    },
  }));
  const image = { image: 'rock.png', imagewidth: 32 * shapes.length, imageheight: 32, margin: 0, spacing: 0 };
  return {
    ...size,
    ...tile,
    type: 'map',
    version: '1.10',
    orientation: 'orthogonal',
    infinite: false,
    layers: [
      {
        ...size,
        type: 'tilelayer',
        name: 'ground',
        x: 0,
        y: 0,
        opacity: 1,
        visible: true,
        data: rows.flat(),
      },
    ],
    tilesets: [{ name: 'rock', firstgid: 1, ...tile, ...image, tiles }],
  };
}

/** What the collision editor can make, each with the heights at which rays from above, at x = 4, 16 and 28, meet it. */
export const DRAWINGS = {
  'a triangle': [[{ x: 0, y: 32, polygon: polygon(0, 0, 32, -32, 32, 0) }], [28, 16, 4]],
  'one that goes round the other way': [
    [{ x: 32, y: 0, polygon: polygon(0, 0, -32, 32, 0, 32) }],
    [28, 16, 4],
  ],
  'a concave polygon': [[{ polygon: polygon(0, 0, 16, 24, 32, 0, 32, 32, 0, 32) }], [6, 24, 6]],
  'repeated points, and points in line': [
    [{ polygon: polygon(0, 32, 16, 16, 16, 16, 32, 0, 32, 32, 0, 32) }],
    [28, 16, 4],
  ],
  'two rectangles': [
    [
      { y: 10, width: 8, height: 22 },
      { x: 24, y: 20, width: 8, height: 12 },
    ],
    [10, null, 20],
  ],
  'a turned rectangle': [
    [{ x: 16, width: 16 * Math.SQRT2, height: 16 * Math.SQRT2, rotation: 45 }],
    [12, 0, 12],
  ],
  'an ellipse': [[{ x: 8, y: 8, width: 16, height: 24, ellipse: true }], [null, 8, null]],
  'a capsule': [[{ y: 24, width: 32, height: 8, capsule: true }], [24, 24, 24]],
  'a polyline that would cross itself if it were closed': [
    [{ y: 16, polyline: polygon(0, 0, 8, -8, 24, 8, 32, 0) }],
    [12, 16, 20],
  ],
  'a closed polyline': [[{ polyline: polygon(0, 32, 32, 0, 32, 32, 0, 32) }], [28, 16, 4]],
  'a shape that reaches outside its tile': [[{ x: -3, y: -20, width: 10, height: 60 }], [-20, null, null]],
  'a point, a text and a stray click beside a shape': [
    [
      { x: 4, y: 4, point: true },
      { width: 30, height: 9, text: { text: 'hi' } },
      { x: 16, y: 2 },
      { y: 30, width: 32, height: 2 },
    ],
    [30, 30, 30],
  ],
  'only a point, which leaves the tile whole': [[{ x: 4, y: 4, point: true }], [0, 0, 0]],
};

/** Adds the layer "ground" of a level to a scene, with all of its tiles solid. */
export function addTiledLayer(Phaser, scene, json, textureKey, x = 0, y = 0) {
  scene.cache.tilemap.add('level', {
    format: Phaser.Tilemaps.Formats.TILED_JSON,
    data: structuredClone(json),
  });
  const map = scene.make.tilemap({ key: 'level' });
  return map
    .createLayer('ground', map.addTilesetImage('rock', textureKey), x, y)
    .setCollisionByExclusion([-1]);
}
