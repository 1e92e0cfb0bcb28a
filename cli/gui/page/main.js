// Starts the page, and switches between the game and the editor.

import * as api from './api.js';
import {button, find, showProblem} from './dom.js';
import {Editor} from './editor.js';
import {Game} from './game.js';
import {Keyboard} from './keyboard.js';
import {ARROW} from './shapes.js';

/** @param {'game' | 'editor'} shown */
function showScreen(shown) {
  showProblem();
  for (const screen of ['game', 'editor']) {
    find(screen, HTMLElement).hidden = screen !== shown;
    button(`show-${screen}`).setAttribute('aria-pressed', String(screen === shown));
  }
}

function drawLegend() {
  find('legend-astray', SVGPathElement).setAttribute('d', ARROW.astray);
  find('legend-placed', SVGPathElement).setAttribute('d', ARROW.placed);
}

/** @param {import('./api.js').State} state */
function start(state) {
  const game = new Game(state);
  const keyboard = new Keyboard(game);
  new Editor(game, (startBoard, endBoard) => {
    showScreen('game');
    game.act(api.load(startBoard, endBoard));
  });

  button('show-game').onclick = () => showScreen('game');
  button('show-editor').onclick = () => {
    game.pause();
    showScreen('editor');
  };
  button('quit').onclick = () => {
    game.pause();
    api.quit().then(() => showProblem('ice-gui has ended. You can close this page.'), showProblem);
  };
  window.onfocus = () => game.refresh();
  document.onkeydown = (event) => {
    if (!find('game', HTMLElement).hidden && keyboard.press(event)) event.preventDefault();
  };
}

drawLegend();
api.state().then(start, showProblem);
