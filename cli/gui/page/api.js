// The server, which holds the game and its rules. cli/gui/api.h is the other side.

/** @typedef {{x: number, y: number}} Cell */
/** @typedef {string[]} Rows A board, as rows of '#' and '.'. */
/** @typedef {'N' | 'E' | 'S' | 'W'} Direction */
/** @typedef {[x: number, y: number, direction: Direction, toX: number, toY: number]} Slide */
/** @typedef {{text: string, cells: [number, number][]}} Statement One step of a proof. */

/**
 * What the solver knows about the position.
 * @typedef {{kind: 'thinking'}
 *   | {kind: 'winnable', movesLeft: number, next: Slide | null}
 *   | {kind: 'lost', since: number, reason: string, cells: [number, number][], checks: Statement[]}
 *   | {kind: 'unknown', reason: string}} Outlook
 */

/**
 * @typedef {object} State
 * @property {string} name
 * @property {Rows} start
 * @property {Rows} end
 * @property {Rows} position
 * @property {'playing' | 'solved' | 'stuck'} status
 * @property {Slide[]} legal In the reading order of their bits.
 * @property {number} steps
 * @property {boolean} canUndo
 * @property {number} ahead The steps that can be redone.
 * @property {Slide[]} recent The last steps, oldest first.
 * @property {Outlook} outlook
 * @property {number} pixels The side of a cell, or 0 to fit the window.
 * @property {{side: number, cells: number}} largest
 * @property {string} [notice] Why a list of moves stops early.
 */

/** @typedef {{name: string, base64: string}} Upload */

/** @type {Promise<unknown>} */
let lastRequest = Promise.resolve();

/**
 * @param {string} action
 * @param {object} body
 */
async function send(action, body) {
  const response = await fetch(`api/${action}`, {
    method: 'POST',
    headers: {'Content-Type': 'application/json'},
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error('ice-gui is no longer running. Start it again to play on.');
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * Requests go one at a time, so that quick clicks are made and answered in order.
 * @param {string} action
 * @param {object} body
 */
function call(action, body = {}) {
  const request = lastRequest.then(() => send(action, body));
  lastRequest = request.catch(() => undefined);
  return request;
}

/** @type {() => Promise<State>} */
export const state = () => call('state');

/** @type {(slide: Slide) => Promise<State>} */
export const move = ([x, y, direction]) => call('move', {x, y, direction});

/** @type {() => Promise<State>} */
export const step = () => call('step');

/** @type {() => Promise<State>} */
export const undo = () => call('undo');

/** @type {() => Promise<State>} */
export const redo = () => call('redo');

/** @type {() => Promise<State>} */
export const longer = () => call('longer');

/** @type {(file: Upload) => Promise<State>} */
export const watch = (file) => call('watch', file);

/** @type {(file: Upload) => Promise<{board: Rows | null}>} Null for a list of moves. */
export const read = (file) => call('read', file);

/** @type {(start: Rows, end: Rows, thinkLonger: boolean) => Promise<Outlook>} */
export const judge = (start, end, thinkLonger) => call('judge', {start, end, longer: thinkLonger});

/** @type {() => Promise<State>} */
export const reset = () => call('reset');

/** @type {(start: Rows, end: Rows) => Promise<State>} */
export const load = (start, end) => call('load', {start, end});

/** @type {(board: Rows) => Promise<{pbm: string}>} */
export const pbm = (board) => call('pbm', {board});

/** @type {() => Promise<unknown>} */
export const quit = () => call('quit');
