// Colyseus is installed in this folder, so that the package itself does not depend on it.
export { Room, Server } from '@colyseus/core';
export { WebSocketTransport } from '@colyseus/ws-transport';
export { Client } from 'colyseus.js';
