// The cards beside the board: the score, what the solver knows, and the moves so far.

import {bitsOf, formatMove, has} from './cells.js';
import {button, find, plural, setText} from './dom.js';

/** @typedef {import('./api.js').State} State */
/** @typedef {{hinting: boolean, playing: boolean}} Help What the player has asked of the solver. */

const STATUS_WORDS = {playing: 'Your move', solved: 'SOLVED!', stuck: 'STUCK!'};

/**
 * @param {State} state
 * @param {Help} help
 * @returns {[headline: string, detail: string]}
 */
function describeOutlook({outlook}, help) {
  switch (outlook.kind) {
    case 'thinking':
      return ['Thinking', 'You can play on meanwhile.'];
    case 'unknown':
      return ['No verdict', `The solver gave up: ${outlook.reason}.`];
    case 'lost':
      if (outlook.since === 0) return ['This puzzle is impossible', outlook.reason];
      return ['Can no longer be won', `Lost at step ${outlook.since} or before. ${outlook.reason}`];
    case 'winnable':
      if (!outlook.next) return ['Nothing left to do', 'Every bit is on an end square.'];
      return [
        help.hinting ? `Try ${formatMove(outlook.next)}` : 'Can be won',
        `There is a way in ${plural(outlook.movesLeft, 'move')}.`,
      ];
  }
}

/**
 * @param {State} state
 * @param {Help} help
 */
function drawScore(state, help) {
  const ends = bitsOf(state.end);
  const placed = ends.filter((cell) => has(state.position, cell)).length;
  find('score', HTMLElement).dataset.status = state.status;
  setText('status', help.playing ? 'Solver’s move' : STATUS_WORDS[state.status]);
  setText('steps', state.steps);
  setText('placed', placed);
  setText('end-count', ` / ${ends.length}`);
  find('progress', HTMLProgressElement).value = ends.length > 0 ? placed / ends.length : 1;
  button('undo').disabled = button('reset').disabled = state.steps === 0;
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

  const [headline, detail] = describeOutlook(state, help);
  find('solver', HTMLElement).dataset.kind = state.outlook.kind;
  setText('outlook', headline);
  setText('outlook-detail', detail);
  setText('playback-label', help.playing ? 'Pause' : 'Play solution');
  button('hint').disabled = button('playback').disabled = !canHelp(state);
  button('step').disabled = !canHelp(state) || state.outlook.kind === 'thinking';
}
