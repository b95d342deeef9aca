export interface Limits {
  rooms: number;
  /** In one room. How many may play is the game's rule. */
  watchers: number;
  messageBytes: number;
  /** A socket may send this many messages at once, and earns `messagesPerSecond` back. */
  messageBurst: number;
  messagesPerSecond: number;
  /** Sockets that have not entered a room: in all, from one address, and for how long. */
  seatless: number;
  seatlessPerAddress: number;
  seatlessMs: number;
  /** From one address, in one window. */
  wrongCodes: number;
  wrongCodeWindowMs: number;
  /** A socket with more than this still unread is dropped. */
  unreadBytes: number;
  /** A socket that has not answered one heartbeat by the next is dropped. */
  heartbeatMs: number;
  idleMs: number;
  connections: number;
}

export const LIMITS: Limits = {
  rooms: 50,
  watchers: 50,
  messageBytes: 4096,
  messageBurst: 40,
  messagesPerSecond: 10,
  seatless: 256,
  seatlessPerAddress: 32,
  seatlessMs: 10_000,
  wrongCodes: 10,
  wrongCodeWindowMs: 60_000,
  unreadBytes: 256 * 1024,
  heartbeatMs: 15_000,
  idleMs: 60 * 60_000,
  connections: 4096,
};
