/** @module tickloom */
export * from './physics/index.js';
export * from './coroutines/index.js';
export type { NumberArray } from './runtime/arguments.js';
export type { GameImports } from './runtime/calls.js';
export { type InitOptions, init, memoryInUse } from './runtime/module.js';
export { NativeArray, type NumberArrayType } from './runtime/native-array.js';
export {
  type NativeArgument,
  type NativeCall,
  type NativeName,
  type Natives,
  native,
} from './runtime/native.js';
export { type NativeGlobal, nativeGlobal } from './runtime/native-global.js';
export * from './rewind/index.js';
export * from './sequences/index.js';
export * from './tasks/index.js';
