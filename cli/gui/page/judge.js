// Keeps the editor's verdict up to date with its drawing.

import * as api from './api.js';
import {countBits} from './cells.js';
import {button, plural, showProblem} from './dom.js';
import {describeOutlook, drawOutlook, POLL_INTERVAL} from './outlook.js';
import {ProofView} from './proof.js';

/** @typedef {import('./api.js').Outlook} Outlook */
/** @typedef {import('./api.js').Rows} Rows */

export class Judge {
  /** @param {(cells: [number, number][]) => void} onMarks Given the cells behind a proof. */
  constructor(onMarks) {
    this.proof = new ProofView('edit-checks', onMarks);
    /** @type {{start: Rows, end: Rows} | null} */
    this.puzzle = null;
    this.timer = 0;
    button('edit-think').onclick = () => this.ask(true);
  }

  /**
   * Asks once the hand has rested, so that a stroke starts the solver once.
   * @param {Rows} start
   * @param {Rows} end
   */
  consider(start, end) {
    if (JSON.stringify({start, end}) === JSON.stringify(this.puzzle)) return;
    this.rest();
    this.puzzle = {start, end};
    const surplus = countBits(start) - countBits(end);
    if (surplus === 0) {
      this.show({kind: 'thinking'});
      return;
    }
    const short = surplus < 0 ? 'start' : 'end';
    const reason = `The ${short} is ${plural(Math.abs(surplus), 'bit')} short.`;
    this.show({kind: 'lost', since: 0, reason, cells: [], checks: []});
  }

  rest() {
    clearTimeout(this.timer);
    this.puzzle = null;
  }

  /**
   * @private
   * @param {boolean} longer
   */
  async ask(longer) {
    const {puzzle} = this;
    if (!puzzle) return;
    try {
      const outlook = await api.judge(puzzle.start, puzzle.end, longer);
      if (puzzle === this.puzzle) this.show(outlook);
    } catch (error) {
      showProblem(error);
    }
  }

  /**
   * @private
   * @param {Outlook} outlook
   */
  show(outlook) {
    drawOutlook('verdict', outlook, describeOutlook(outlook));
    this.proof.show(outlook);
    clearTimeout(this.timer);
    if (outlook.kind === 'thinking') this.timer = setTimeout(() => this.ask(false), POLL_INTERVAL);
  }
}
