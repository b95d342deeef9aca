// Preloaded into a server: puts its clock ahead by the milliseconds that the file in CLOCK_FILE names.
const { readFileSync } = require('node:fs');

const realNow = Date.now;
let ahead = 0;
const read = () => (ahead = Number(readFileSync(process.env.CLOCK_FILE, 'utf8')) || ahead);
read();
setInterval(read, 50).unref();
Date.now = () => realNow() + ahead;
