import Phaser from 'phaser';
import { type CoroutineInfo, init, memoryInUse } from 'tickloom';
import { button, expose, panel, readout, slider } from '../shared/controls.js';
import { drawArt } from './art.js';
import module from './fireflies.c';
import { releaseFireflies } from './fireflies.js';
import { levelEnds } from './level-end.js';
import { PauseMenu } from './pause-menu.js';
import { Sparks, fountain } from './sparks.js';

const LINES_SHOWN = 8;

init({ module });

function describe({ name, depth, native, waitingFor }: CoroutineInfo): string {
  const title = `${'  '.repeat(depth)}${name}${native ? ' (C)' : ''}`;
  return `${title.padEnd(17)} waits for ${waitingFor}`;
}

function addControls(scene: Phaser.Scene): void {
  const pause = () => scene.sys.isActive() && scene.scene.launch('pause');
  button('Pause (Esc)', pause);
  scene.input.keyboard?.on('keydown-ESC', pause);
  slider('Time scale', { min: 0, max: 4, step: 0.25, value: 1 }, (scale) => {
    scene.time.timeScale = scene.tweens.timeScale = scale;
    scene.physics.world.isPaused = scale === 0;
    scene.physics.world.timeScale = 1 / (scale || 1);
  });
  const showCount = readout('Coroutines');
  const showMemory = readout('Wasm memory');
  const showList = panel('scene.coroutines.inspect()');
  setInterval(() => {
    const live = scene.coroutines.inspect();
    live.sort((a, b) => Number(a.native) - Number(b.native));
    const more = `… and ${(live.length - LINES_SHOWN).toLocaleString('en')} more`;
    showList([...live.slice(0, LINES_SHOWN).map(describe), more].join('\n'));
    showCount(live.length.toLocaleString('en'));
    showMemory(`${(memoryInUse() / 2 ** 20).toFixed(1)} MiB`);
  }, 500);
}

class Level extends Phaser.Scene {
  constructor() {
    super('level');
  }

  create(): void {
    const state = { level: 1, isAsking: false };
    drawArt(this);
    this.coroutines.start(levelEnds(this, state), { name: 'level end' });
    this.coroutines.start(fountain(this), { name: 'fountain' });
    const flies = releaseFireflies(this);
    addControls(this);
    expose({ scene: this, state, flies, sparks: Sparks.of(this) });
  }
}

/** Without a graphics card, a 2D canvas is much the faster way to draw. */
function hasGraphicsCard(): boolean {
  const gl = document.createElement('canvas').getContext('webgl');
  const info = gl?.getExtension('WEBGL_debug_renderer_info');
  if (!gl || !info) return gl !== null;
  const renderer = String(gl.getParameter(info.UNMASKED_RENDERER_WEBGL));
  return !/swiftshader|llvmpipe/i.test(renderer);
}

new Phaser.Game({
  type: hasGraphicsCard() ? Phaser.WEBGL : Phaser.CANVAS,
  parent: 'game',
  width: 820,
  height: 500,
  backgroundColor: '#161a2e',
  fps: { smoothStep: false },
  banner: false,
  audio: { noAudio: true },
  physics: { default: 'arcade' },
  scene: [Level, PauseMenu],
});
