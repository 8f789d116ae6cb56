import Phaser from 'phaser';
import { type CoroutineGenerator, WaitForInterval, WaitForSeconds } from 'tickloom';
import { install } from 'tickloom/phaser';

type Spark = Phaser.Physics.Arcade.Image;

const { SceneGroup } = install(Phaser);
const { Between } = Phaser.Math;

/** A pool: a spark's behaviour starts afresh each time that it is used. */
export class Sparks extends SceneGroup {
  static override config = {
    classType: Phaser.Physics.Arcade.Image,
    defaultKey: 'star',
    maxSize: 100,
    gravityY: 300,
  };

  static override *behaviour(spark: Spark): Generator {
    spark.setVelocity(Between(-110, 110), Between(-190, -120));
    for (let size = 5; size > 0; size--) {
      spark.setScale(size / 25);
      yield new WaitForSeconds(0.2);
    }
    spark.disableBody(true, true);
  }
}

/** Throws 60 sparks a second, at any frame rate. */
export function* fountain(scene: Phaser.Scene): CoroutineGenerator<never> {
  const sparks = Sparks.of(scene);
  for (;;) {
    const due = (yield new WaitForInterval(1 / 60)) as number;
    for (let i = 0; i < due; i++) {
      const spark = sparks.get(180, 490) as Spark | null;
      if (spark && !spark.active) spark.enableBody(true, 180, 490, true, true);
    }
  }
}
