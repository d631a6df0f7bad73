// The inference process: answers the host's calls, and ends when the host does.
import type { CallOptions } from '../model-link.ts';
import { ServedCalls } from '../served-calls.ts';
import { hostMessage, type Input, type Method, type Output } from '../worker-messages.ts';
import { openGpu } from './backends.ts';
import { loadModel } from './load-model.ts';
import { ModelRunner } from './model-runner.ts';

let runner: ModelRunner | undefined;

function loaded(): ModelRunner {
  if (!runner) throw new Error('No model is loaded.');
  return runner;
}

const nothing = () => ({});

const handlers: {
  [M in Method]: (input: Input<M>, options: Required<CallOptions>) => Output<M> | Promise<Output<M>>;
} = {
  probe: async (attempt, { onProgress }) => (await openGpu(attempt, onProgress)).hardware,
  load: async (input, { onProgress }) => {
    runner = await ModelRunner.create(await loadModel(input, onProgress), input.model);
    return {};
  },
  rest: (_input, { signal }) => loaded().rest(signal).then(nothing),
  info: ({ caller }) => loaded().info(caller),
  countTokens: ({ texts }) => loaded().countTokens(texts),
  render: (input) => loaded().render(input),
  prepare: (input, { signal }) => loaded().prepare(input, signal).then(nothing),
  generate: (request, { onProgress, signal }) => loaded().generate(request, onProgress, signal),
  extract: async (request, { signal }) => ({ value: await loaded().extract(request, signal) }),
  step: (input, { signal }) => loaded().aside(input.caller, (writing) => loaded().hidden.step(writing, input, signal)),
  alignment: ({ text, direction }) => loaded().hidden.alignment(text, direction),
  likelihoods: (input, { signal }) =>
    loaded().aside(input.caller, (writing) => loaded().hidden.likelihoods(writing, input, signal)),
  clearState: ({ caller }) => {
    loaded().clearState(caller);
    return {};
  },
  saveState: (_input, { signal }) => loaded().saveState(signal).then(nothing),
};

// The channel closes however the host ends. `process.exit` would wait for native work to finish.
const die = () => process.kill(process.pid, 'SIGKILL');
process.on('disconnect', die);
if (!process.connected) die();

// On Windows, Ctrl+C reaches every process of the console.
process.on('SIGINT', () => {});

const served = new ServedCalls(
  (message) => void process.send?.(message, undefined, undefined, () => {}),
  (method, input, options) => handlers[method](input, options),
);
process.on('message', (raw) => served.receive(hostMessage.parse(raw)));
