// A script that uses the global ROT, which typed-rot.d.mts declares. Compiled by types.test.mjs, and never run.
const globalDisplay: ROT.Display = new ROT.Display();
const globalEngine: ROT.Engine = new ROT.Engine(new ROT.Scheduler.Simple(), { frameMs: 0 });
void globalEngine.settle().then(() => globalDisplay.clear());
