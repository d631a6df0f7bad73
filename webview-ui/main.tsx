// Starts the panel: feeds the host's messages to the reducer and draws the result.
import '@vscode/codicons/dist/codicon.css';
import './styles/base.css';
import './styles/chat.css';
import './styles/comparison.css';
import './styles/markdown.css';
import './styles/gate.css';
import './styles/memory.css';
import './styles/review.css';
import './styles/directives.css';
import './styles/insights.css';
import { render } from 'preact';
import { App } from './app.tsx';
import { connect } from './host.ts';
import { type Action, initialState, reduce } from './state/panel.ts';

const shortestPauseMs = 40;
/** A stream is drawn at most a fifth of the time, however long its answer has grown. */
const pausePerDraw = 4;

const root = document.body.appendChild(document.createElement('div'));
root.className = 'panel';
let state = initialState;
let pauseMs = shortestPauseMs;
let timer: number | undefined;

function draw(): void {
  clearTimeout(timer);
  timer = undefined;
  const start = performance.now();
  render(<App state={state} dispatch={dispatch} />, root);
  pauseMs = Math.max(shortestPauseMs, (performance.now() - start) * pausePerDraw);
  if (state.store.state !== 'opening') document.body.dataset.ready = 'true';
}

function dispatch(action: Action): void {
  state = reduce(state, action);
  if (['text', 'plainText', 'rewind', 'download'].includes(action.type)) timer ??= window.setTimeout(draw, pauseMs);
  else draw();
}

draw();
connect(dispatch);
