// Writes a level that is drawn in characters as the JSON that the Tiled editor exports.

/**
 * `tiles` maps characters to their custom properties, in tileset order. `objects` maps characters to the names
 * of objects, each one cell large.
 */
export function tiledMap(rows, { size, tiles, objects }) {
  const characters = Object.keys(tiles);
  const cells = rows.flatMap((row, y) => [...row].map((character, x) => ({ character, x, y })));
  const [width, height] = [rows[0].length, rows.length];
  const common = { x: 0, y: 0, opacity: 1, visible: true };
  const property = ([name, value]) => ({ name, type: 'bool', value });

  return {
    type: 'map',
    version: '1.10',
    orientation: 'orthogonal',
    renderorder: 'right-down',
    infinite: false,
    width,
    height,
    tilewidth: size,
    tileheight: size,
    tilesets: [
      {
        name: 'tiles',
        firstgid: 1,
        image: 'tiles.png',
        imagewidth: size * characters.length,
        imageheight: size,
        tilewidth: size,
        tileheight: size,
        tilecount: characters.length,
        columns: characters.length,
        margin: 0,
        spacing: 0,
        tiles: Object.values(tiles).map((properties, id) => ({
          id,
          properties: Object.entries(properties).map(property),
        })),
      },
    ],
    layers: [
      {
        ...common,
        id: 1,
        name: 'ground',
        type: 'tilelayer',
        width,
        height,
        data: cells.map(({ character }) => characters.indexOf(character) + 1),
      },
      {
        ...common,
        id: 2,
        name: 'things',
        type: 'objectgroup',
        objects: cells
          .filter(({ character }) => character in objects)
          .map(({ character, x, y }, i) => ({
            id: i + 1,
            name: objects[character],
            x: x * size,
            y: y * size,
            width: size,
            height: size,
            rotation: 0,
            visible: true,
          })),
      },
    ],
  };
}
