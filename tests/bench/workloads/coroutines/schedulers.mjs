// Ours and its peers behind one face. `start` takes what a coroutine does each tick, and returns what stops it.
import { CoroutinesManager } from 'tickloom';

export function* forEver(step) {
  for (;;) {
    yield;
    step();
  }
}

export const schedulers = {
  tickloom() {
    const manager = new CoroutinesManager();
    return {
      start: (step) => manager.start(forEver(step)),
      stopAll: () => manager.stopAll(),
      tick: () => manager.tick(1 / 60),
      dispose: () => manager.destroy(),
    };
  },

  async 'Babylon.js'() {
    const { Observable } = await import('@babylonjs/core/Misc/observable.js');
    await import('@babylonjs/core/Misc/observableCoroutine.js');
    const frames = new Observable();
    return {
      start(step) {
        // It takes its first step in the next frame, where the others take theirs at once.
        const generator = forEver(step);
        generator.next();
        return frames.runCoroutineAsync(generator);
      },
      stopAll: () => frames.cancelAllCoroutines(),
      tick: () => frames.notifyObservers(),
    };
  },

  async Excalibur() {
    globalThis.window ??= globalThis;
    const { Engine, TestClock, coroutine } = await import('excalibur');
    // Coroutines need only the engine's clock, so nothing is drawn.
    const clock = new TestClock({ defaultUpdate: 1000 / 60, tick() {} });
    const engine = Object.create(Engine.prototype, { clock: { value: clock } });
    clock.start();
    return {
      start: (step) =>
        coroutine(engine, function* () {
          for (;;) {
            yield;
            step();
          }
        }),
      stopAll: (handles) => handles.forEach((handle) => handle.cancel()),
      tick: () => clock.step(),
    };
  },

  async Effection() {
    const { run, withResolvers } = await import('effection');
    let frame = withResolvers();
    return {
      start: (step) =>
        run(function* () {
          for (;;) {
            yield* frame.operation;
            step();
          }
        }),
      stopAll: (tasks) => Promise.all(tasks.map((task) => task.halt())),
      tick() {
        const ending = frame;
        frame = withResolvers();
        ending.resolve();
      },
    };
  },
};
