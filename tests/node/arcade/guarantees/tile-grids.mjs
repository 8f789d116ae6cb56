// Tiles are solid where Phaser puts them, whatever the map's grid.
import { holdsAsInPhaser } from '../support/holds.mjs';

/** A layer from Tiled whose `#` cells are solid. `map` and `tile` override the map's fields and the tiles' size. */
function tiledLayer({ Phaser, scene, texture }, rows, map, [tilewidth, tileheight], x = 0, y = 0) {
  const size = { width: rows[0].length, height: rows.length };
  const cells = [...rows.join('')].map((cell) => Number(cell === '#'));
  const data = {
    ...size,
    ...map,
    layers: [
      { type: 'tilelayer', name: 'level', x: 0, y: 0, opacity: 1, visible: true, ...size, data: cells },
    ],
    tilesets: [
      {
        name: 'set',
        firstgid: 1,
        image: 'set',
        imagewidth: tilewidth,
        imageheight: tileheight,
        tilewidth,
        tileheight,
        margin: 0,
        spacing: 0,
      },
    ],
  };
  scene.cache.tilemap.add('level', { format: Phaser.Tilemaps.Formats.TILED_JSON, data });
  const tilemap = scene.make.tilemap({ key: 'level' });
  const tileset = tilemap.addTilesetImage('set', texture(tilewidth, tileheight), tilewidth, tileheight);
  return tilemap.createLayer(0, tileset, x, y).setCollision(1);
}

holdsAsInPhaser(
  'a floor of 64 px tiles on a 32 px grid has no holes',
  { arcade: { gravity: { y: 400 } }, want: [128, 128, 128, 128] },
  (stage) => {
    const rows = ['........', '........', '........', '........', '#.#.#.#.', '........'];
    const layer = tiledLayer(
      stage,
      rows,
      { orientation: 'orthogonal', tilewidth: 32, tileheight: 32 },
      [64, 64],
    );
    const crates = [8, 40, 72, 104].map((x) => stage.box(x, 0, 16));
    stage.physics.add.collider(crates, layer);
    stage.run(90);
    return crates.map((crate) => crate.body.bottom);
  },
);

for (const orientation of ['staggered', 'hexagonal']) {
  holdsAsInPhaser(`a walker stops at the solid row of a ${orientation} map`, { want: 0 }, (stage) => {
    const rows = Array.from({ length: 10 }, (_, row) => (row === 5 ? '#' : '.').repeat(10));
    const map = {
      orientation,
      staggeraxis: 'y',
      staggerindex: 'odd',
      hexsidelength: 16,
      tilewidth: 64,
      tileheight: 32,
    };
    const layer = tiledLayer(stage, rows, map, [64, 32], 300, 50);
    const walker = stage.box(460, 0, 16).setVelocityY(100);
    stage.physics.add.collider(walker, layer);
    stage.run(240);
    return walker.body.bottom - layer.tileToWorldXY(2, 5).y;
  });
}
