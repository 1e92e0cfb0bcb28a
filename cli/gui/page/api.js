// The server, which holds the game and its rules. cli/gui/api.h is the other side.

import {PackedSlides} from './packing.js';

/** @typedef {{x: number, y: number}} Cell */
/** @typedef {string[]} Rows A board, as rows of '#' and '.'. */
/** @typedef {'N' | 'E' | 'S' | 'W'} Direction */
/** @typedef {[x: number, y: number, direction: Direction, toX: number, toY: number]} Slide */
/** @typedef {{text: string, cells: [number, number][]}} Statement One step of a proof. */

/**
 * What the solver knows about the position. It is waiting while a recording plays.
 * @typedef {{kind: 'thinking'} | {kind: 'waiting'}
 *   | {kind: 'winnable', movesLeft: number, next: Slide | null}
 *   | {kind: 'lost', since: number, reason: string, cells: [number, number][], checks: Statement[]}
 *   | {kind: 'unknown', reason: string}} Outlook
 */

/**
 * The list of moves that is being watched. If it has an illegal move, it ends before that.
 * @typedef {{number: number, illegal: {cell: [number, number], why: string} | null}} RecordingState
 */

/**
 * @typedef {object} State
 * @property {string} name
 * @property {Rows} start
 * @property {Rows} end
 * @property {Rows} position
 * @property {'playing' | 'solved' | 'stuck' | 'watching'} status The last is only the page's.
 * @property {Slide[]} legal In the reading order of their bits.
 * @property {number} steps
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {number} ahead The moves that can be redone before any reset.
 * @property {Slide[]} recent The last steps, oldest first.
 * @property {RecordingState | null} recording
 * @property {Outlook} outlook
 * @property {number} pixels The side of a cell, or 0 to fit the window.
 * @property {{side: number, cells: number}} largest
 */

/** @typedef {{name: string, base64: string}} Upload */

/**
 * What a file holds. A picture needs a threshold or a smaller size to become a board. An enlarged
 * sprite has blocks of more than one pixel.
 * @typedef {{kind: 'moves'}
 *   | {kind: 'board', width: number, height: number, block: number, board: Rows}
 *   | {kind: 'picture', width: number, height: number, block: number, problem: string}} Contents
 */

/** @type {Promise<unknown>} */
let lastRequest = Promise.resolve();

/**
 * @param {string} action
 * @param {object} body
 */
async function send(action, body) {
  // The address's query holds the secret key.
  const response = await fetch(`api/${action}${location.search}`, {
    method: 'POST',
    headers: {'Content-Type': 'application/json'},
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error('ice-gui is no longer running. Start it again to play on.');
  });
  if (!response.ok) throw new Error(await response.text());
  const reply = await response.json();
  if ('legal' in reply) reply.legal = new PackedSlides(reply.legal, reply.end[0].length).slice();
  return reply;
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

/** @type {() => Promise<State>} */
export const solution = () => call('solution');

/** @type {() => Promise<State>} */
export const review = () => call('review');

/** @type {() => Promise<State>} */
export const leave = () => call('leave');

/** @type {() => Promise<{slides: string}>} */
export const slides = () => call('slides');

/** @type {(recording: number, place: number) => Promise<unknown>} */
export const seek = (recording, place) => call('seek', {recording, step: place});

/** @type {(file: Upload) => Promise<Contents>} */
export const read = (file) => call('read', file);

/** @type {(file: Upload, width: number, height: number) => Promise<{greys: string}>} */
export const greys = (file, width, height) => call('greys', {...file, width, height});

/** @type {(end: Rows) => Promise<{start: Rows}>} */
export const scatter = (end) => call('scatter', {end});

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
