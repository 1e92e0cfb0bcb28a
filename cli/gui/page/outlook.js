// Words and shows what the solver knows, for the game and the editor alike.

import {find, plural} from './dom.js';

/** @typedef {import('./api.js').Outlook} Outlook */
/** @typedef {[headline: string, detail: string]} Wording */

/** How often to ask a solver that is thinking, in milliseconds. */
export const POLL_INTERVAL = 150;

/**
 * @param {Outlook} outlook
 * @returns {Wording}
 */
export function describeOutlook(outlook) {
  switch (outlook.kind) {
    case 'thinking':
      return ['Thinking', ''];
    case 'waiting':
      return ['Waiting', 'It looks at the position when you pause.'];
    case 'unknown':
      return ['No verdict', `The solver gave up: ${outlook.reason}.`];
    case 'lost':
      return ['This puzzle is impossible', outlook.reason];
    case 'winnable':
      if (!outlook.next) return ['Nothing left to do', 'Every bit is on an end square.'];
      return ['Can be won', `There is a way in ${plural(outlook.movesLeft, 'move')}.`];
  }
}

/**
 * @param {string} id Of a card with the class "outlook".
 * @param {Outlook} outlook
 * @param {Wording} wording
 */
export function drawOutlook(id, outlook, wording) {
  const card = find(id, HTMLElement);
  card.dataset.kind = outlook.kind;
  card.querySelectorAll('.headline, .detail').forEach((line, i) => {
    if (line.textContent !== wording[i]) line.textContent = wording[i];
  });
  card.querySelector('.longer')?.toggleAttribute('hidden', outlook.kind !== 'unknown');
}
