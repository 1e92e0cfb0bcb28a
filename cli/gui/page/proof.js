// Lists the checks that a proof rests on, and chooses the cells to mark.

import {find, plural} from './dom.js';

/** @typedef {import('./api.js').Statement} Statement */

export class ProofView {
  /**
   * @param {string} id Of an empty <details>.
   * @param {(cells: Statement['cells']) => void} mark
   */
  constructor(id, mark) {
    this.details = find(id, HTMLDetailsElement);
    this.summary = this.details.appendChild(document.createElement('summary'));
    this.list = this.details.appendChild(document.createElement('ol'));
    this.mark = mark;
    this.shown = '';
  }

  /** @param {import('./api.js').Outlook} outlook */
  show(outlook) {
    const {cells, checks} = outlook.kind === 'lost' ? outlook : {cells: [], checks: []};
    const content = JSON.stringify([cells, checks]);
    if (content === this.shown) return;  // Leaves the reader's focus alone.
    this.shown = content;
    this.details.hidden = checks.length === 0;
    this.summary.textContent = plural(checks.length, 'earlier check');
    this.list.replaceChildren(...checks.map((check) => {
      const item = document.createElement('li');
      item.textContent = check.text;
      item.tabIndex = 0;
      item.onpointerenter = item.onfocus = () => this.mark(check.cells);
      item.onpointerleave = item.onblur = () => this.mark(cells);
      return item;
    }));
    this.mark(cells);
  }
}
