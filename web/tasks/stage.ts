// What supplies a TaskManager's frames.
import { hasMethods, isObject, refuseType } from '../runtime/checks.js';

/** The part of a `window` that a manager uses. */
export interface FrameSource {
  requestAnimationFrame(callback: () => void): number;
  cancelAnimationFrame(request: number): void;
}

/** The part of a Phaser scene that a manager uses. */
export interface SceneLike {
  sys: {
    events: {
      on(event: string, listener: () => void): unknown;
      off(event: string, listener: () => void): unknown;
    };
  };
}

export type Stage = FrameSource | SceneLike;

function isFrameSource(stage: unknown): stage is FrameSource {
  return hasMethods(stage, 'requestAnimationFrame', 'cancelAnimationFrame');
}

/** @internal */
export function requireStage(call: string, stage: Stage | null | undefined): void {
  if (stage == null || isFrameSource(stage) || isObject(stage.sys)) return;
  refuseType(call, 'stage', 'a window or a Phaser scene', stage);
}

/** @internal Calls `onFrame` each frame, and `onEnd` if the stage ends, until the function it gives is called. */
export function followStage(stage: Stage, onFrame: () => void, onEnd: () => void): () => void {
  if (isFrameSource(stage)) {
    let isFollowing = true;
    const frame = (): void => {
      try {
        if (isFollowing) onFrame();
      } finally {
        if (isFollowing) request = stage.requestAnimationFrame(frame);
      }
    };
    let request = stage.requestAnimationFrame(frame);
    return () => {
      isFollowing = false;
      stage.cancelAnimationFrame(request);
    };
  }

  const { events } = stage.sys;
  if (!events) throw new Error('TaskManager: the scene has yet to boot, so add tasks from init() onward');
  const listen = (method: 'on' | 'off'): void => {
    events[method]('update', onFrame);
    events[method]('shutdown', onEnd);
    events[method]('destroy', onEnd);
  };
  listen('on');
  return () => listen('off');
}
