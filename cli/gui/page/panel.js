// The cards beside the board: the score, what the solver knows, and the moves so far.

import {bitsOf, formatMove, has} from './cells.js';
import {button, find, plural, setText} from './dom.js';
import {describeOutlook, drawOutlook} from './outlook.js';

/** @typedef {import('./api.js').State} State */

/**
 * What the player has asked for: a hint, the solver's moves, or the moves that can be redone.
 * @typedef {'none' | 'hinting' | 'playing' | 'watching'} Help
 */

const STATUS_WORDS = {playing: 'Your move', solved: 'SOLVED!', stuck: 'STUCK!'};
const HELP_WORDS = {none: '', hinting: '', playing: 'Solver’s move', watching: 'Watching'};

/**
 * @param {State} state
 * @param {Help} help
 * @returns {[headline: string, detail: string]}
 */
function describePosition({outlook}, help) {
  const [headline, detail] = describeOutlook(outlook);
  if (outlook.kind === 'thinking') return [headline, 'You can play on meanwhile.'];
  if (outlook.kind === 'lost' && outlook.since > 0) {
    return ['Can no longer be won', `Lost at step ${outlook.since} or before. ${detail}`];
  }
  const hinted = help === 'hinting' && outlook.kind === 'winnable' && outlook.next;
  return [hinted ? `Try ${formatMove(hinted)}` : headline, detail];
}

/**
 * @param {State} state
 * @param {Help} help
 */
function drawScore(state, help) {
  const ends = bitsOf(state.end);
  const placed = ends.filter((cell) => has(state.position, cell)).length;
  find('score', HTMLElement).dataset.status = state.status;
  setText('status', HELP_WORDS[help] || STATUS_WORDS[state.status]);
  setText('steps', state.steps);
  setText('placed', placed);
  setText('end-count', ` / ${ends.length}`);
  find('progress', HTMLProgressElement).value = ends.length > 0 ? placed / ends.length : 1;
  button('undo').disabled = !state.canUndo;
  button('redo').disabled = button('watch').hidden = state.ahead === 0;
  button('reset').disabled = state.steps === 0;
  setText('watch-label', help === 'watching' ? 'Pause' : `Watch ${plural(state.ahead, 'step')}`);
}

/** @param {State} state */
function drawMoves({recent, steps}) {
  const list = find('moves', HTMLOListElement);
  const content = `${steps} ${recent}`;
  if (list.dataset.content === content) return;  // Leaves the reader's scrolling alone.
  list.dataset.content = content;
  list.start = steps - recent.length + 1;
  list.replaceChildren(...recent.map((slide) =>
    Object.assign(document.createElement('li'), {textContent: formatMove(slide)})));
  list.scrollTop = list.scrollHeight;
}

/**
 * Whether the solver has a move to offer, or may soon have one.
 * @param {State} state
 */
export function canHelp({status, outlook}) {
  return status === 'playing' && (outlook.kind === 'winnable' || outlook.kind === 'thinking');
}

/**
 * @param {State} state
 * @param {Help} help
 */
export function drawPanel(state, help) {
  const title = `${state.name} · ${state.end[0].length} × ${state.end.length}`;
  setText('puzzle-name', title);
  document.title = `${title} · Bits on Ice`;
  drawScore(state, help);
  drawMoves(state);

  drawOutlook('solver', state.outlook, describePosition(state, help));
  setText('playback-label', help === 'playing' ? 'Pause' : 'Play solution');
  button('hint').disabled = button('playback').disabled = !canHelp(state);
  button('step').disabled = !canHelp(state) || state.outlook.kind === 'thinking';
}
