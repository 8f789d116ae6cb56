import Phaser from 'phaser';
import { init } from 'tickloom';
import { button, expose } from '../shared/controls.js';
import { HEIGHT, WIDTH } from './art.js';
import module from './scripts.c';
import { Stage, importsFor } from './stage.js';

const stage = new Stage();
init({ module, imports: importsFor(stage) });

new Phaser.Game({
  type: Phaser.CANVAS,
  parent: 'game',
  width: WIDTH,
  height: HEIGHT,
  backgroundColor: '#161a2e',
  banner: false,
  audio: { noAudio: true },
  physics: { default: 'arcade' },
  scene: stage,
});

button('Skip the cutscene', () => stage.events.emit('skip'));
expose({ stage });
