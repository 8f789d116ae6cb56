export { type InstallOptions, install } from './install.js';
export { WaitForAnimation, WaitForTween } from './waits.js';
