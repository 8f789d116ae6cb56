import Phaser from 'phaser';
import { init } from 'tickloom';
import { expose, toggle } from '../shared/controls.js';
import module from './guard.c';
import { HEIGHT, Level, WIDTH } from './level.js';

const level = new Level();
init({
  module,
  imports: {
    showGuard: (facing: number, mood: number) => level.guard.show(facing, mood),
  },
});

new Phaser.Game({
  type: Phaser.CANVAS,
  parent: 'game',
  width: WIDTH,
  height: HEIGHT,
  backgroundColor: '#161a2e',
  banner: false,
  audio: { noAudio: true },
  input: { activePointers: 3 },
  physics: {
    default: 'arcade',
    arcade: { gravity: { x: 0, y: 1400 }, debugStaticBodyColor: 0xffffff },
  },
  scene: level,
});

toggle('Debug view', false, (isOn) => level.showDebugView(isOn));
expose({ level });
