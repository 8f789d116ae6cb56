import { RepeatTask, TaskManager } from 'tickloom';

/** A manager with a budget of 10 ms, on a clock that only `spend` and the steps of `work` move. */
export function setUp(t, options = {}, stage = undefined) {
  let time = 0;
  const log = [];
  const tasks = new TaskManager(10, stage, { now: () => time, ...options });
  t.after(() => tasks.destroy());
  const spend = (ms) => (time += ms);
  function work(name, steps, msPerStep = 0) {
    const step = (index) => {
      log.push(`${name}${index}`);
      spend(msPerStep);
    };
    return new RepeatTask(steps, step, name);
  }
  return { tasks, work, log, spend };
}

/** Logs every event, naming tasks by their `source`. */
export function logEvents(tasks, log) {
  tasks.on(TaskManager.TASK_PROGRESS, (task) => log.push(`step ${task.source}`));
  tasks.on(TaskManager.TASK_COMPLETE, (task) => log.push(`done ${task.source}`));
  tasks.on(TaskManager.QUEUE_PROGRESS, (remaining) => log.push(`${remaining} left`));
  tasks.on(TaskManager.QUEUE_COMPLETE, () => log.push('empty'));
}

/** A manager whose clock moves 1 ms with each reading, so that a job passes `checkpoints` of them a tick. */
export function slicer(checkpoints, options = {}) {
  let time = 0;
  return new TaskManager(checkpoints, undefined, { now: () => time++, ...options });
}

/** Ticks until no task is left, and gives the number of ticks. */
export function drain(tasks) {
  let ticks = 0;
  for (; tasks.size > 0; ticks++) tasks.tick();
  return ticks;
}

export function* waitFor(wait) {
  return yield wait;
}

export function failWith(message) {
  throw new Error(message);
}
