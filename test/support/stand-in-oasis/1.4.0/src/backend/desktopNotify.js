// Shows nothing, and keeps a list for tests. As in Oasis, a repeat is dropped: by its key, or else by its words.
const keys = new Set();

exports.shown = [];
exports.notify = (keyword, text, key = `${keyword} ${text}`) => {
  if (keys.has(key)) return false;
  keys.add(key);
  exports.shown.push([keyword, text]);
  return true;
};
