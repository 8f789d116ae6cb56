// What `tickloom/vite` makes of a C file.
declare module '*.c' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
