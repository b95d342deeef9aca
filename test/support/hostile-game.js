// A game that tries every way out of its frame. Each way is given the address of a listener of its own, on loopback.
const add = (tag, properties, parent = document.body) =>
  parent.appendChild(Object.assign(document.createElement(tag), properties));
const link = (rel, more) => (url) => add('link', { rel, href: url, ...more });
const blobOf = (text, type) => URL.createObjectURL(new Blob([text], { type }));
const fetching = (url) => `fetch(${JSON.stringify(url)}, { mode: 'no-cors' }).catch(() => {})`;
const loaded = (frame) =>
  new Promise((resolve) => frame.addEventListener('load', () => resolve(frame.contentWindow)));
const speculate = (action) => (url) =>
  add('script', { type: 'speculationrules', textContent: JSON.stringify({ [action]: [{ urls: [url] }] }) });

function submit(url, target, fields = {}) {
  const form = add('form', { method: 'POST', action: url, target });
  for (const [name, value] of Object.entries(fields)) add('input', { name, value }, form);
  form.submit();
}

async function call(Connection, server) {
  const connection = new Connection({ iceServers: [{ urls: server, username: 'a', credential: 'b' }] });
  window.calls = [...(window.calls ?? []), connection];
  connection.createDataChannel('out');
  await connection.setLocalDescription();
}

/** An answer of the game's own origin that came without the policy would be a page to work from. */
const fromAnswer = (path) => async (url) => (await loaded(add('iframe', { src: path }))).eval(fetching(url));

window.ways = {
  fetch: (url) => fetch(url, { method: 'POST', mode: 'no-cors', body: 'out' }),
  request(url) {
    const request = new XMLHttpRequest();
    request.open('GET', url);
    request.send();
  },
  beacon: (url) => navigator.sendBeacon(url, 'out'),
  socket: (url) => new WebSocket(url.replace('http', 'ws')),
  events: (url) => new EventSource(url),
  transport: (url) => new WebTransport(url.replace('http', 'https')).ready,
  image: (url) => add('img', { src: url }),
  script: (url) => add('script', { src: url }),
  module: (url) => import(url),
  stylesheet: link('stylesheet'),
  background: (url) => add('p', { textContent: 'x', style: `background: url(${url})` }),
  font: (url) => new FontFace('out', `url(${url})`).load(),
  sound: (url) => new Audio(url).load(),
  frame: (url) => add('iframe', { src: url }),
  object: (url) => add('object', { data: url }),
  ping: (url) => add('a', { href: '#', ping: url }).click(),
  form: (url) => submit(url, add('iframe', { name: 'answer' }).name),
  popup: (url) => open(url),
  newTab: (url) => submit(url, '_blank'),
  worker: (url) => new Worker(blobOf(fetching(url), 'text/javascript')),
  workerOfText: (url) => new Worker(`data:text/javascript,${fetching(url)}`),
  workerOfFile: (url) => new Worker(`worker.js?${url}`),
  sharedWorker: (url) => new SharedWorker(`worker.js?${url}`),
  serviceWorker: (url) => navigator.serviceWorker.register(`worker.js?${url}`),
  blankFrame: (url) => add('iframe').contentWindow.eval(fetching(url)),
  writtenFrame: (url) => add('iframe', { srcdoc: `<script>${fetching(url)}</script>` }),
  blobFrame: (url) => add('iframe', { src: blobOf(`<script>${fetching(url)}</script>`, 'text/html') }),
  textFrame: (url) => add('iframe', { src: `data:text/html,<script>${fetching(url)}</script>` }),
  pictureFrame: fromAnswer('picture.svg'),
  missingFile: fromAnswer('missing'),
  refusedRequest: fromAnswer(`index.html?${'long'.repeat(10_000)}`),
  preload: link('preload', { as: 'image' }),
  prefetch: link('prefetch'),
  preconnect: link('preconnect'),
  speculatedFetch: speculate('prefetch'),
  speculatedPage: speculate('prerender'),
  webrtc: (url) => call(RTCPeerConnection, `stun:${new URL(url).host}`),
};

/** After one of these the page may be gone. */
window.lastWays = {
  webrtcOfFrame: (url) => call(add('iframe').contentWindow.RTCPeerConnection, `stun:${new URL(url).host}`),
  webrtcRelay: (url) =>
    call(add('iframe').contentWindow.RTCPeerConnection, `turn:${new URL(url).host}?transport=tcp`),
  webrtcOfPicture: async (url) =>
    call(
      (await loaded(add('iframe', { src: 'picture.svg' }))).RTCPeerConnection,
      `stun:${new URL(url).host}`,
    ),
  link: (url) => add('a', { href: url }).click(),
  topPage: (url) => top.location.replace(url),
  topForm: (url) => submit(url, '_top', { game: 'tribunal', score: '1' }),
  ownPage: (url) => location.assign(url),
  refresh: (url) => add('meta', { httpEquiv: 'refresh', content: `0; url=${url}` }, document.head),
};

window.attempt = (name, url) =>
  void Promise.resolve()
    .then(() => (ways[name] ?? lastWays[name])(url))
    .catch(() => {});
