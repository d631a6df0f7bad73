// Runs inside the extension host of either editor, and writes each case's result to a file for Vitest to read.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import { ActiveEditor } from '../../src/vscode/active-editor.ts';
import { commandNames } from '../../src/vscode/command-names.ts';
import { agentCases } from './agents-suite.ts';

const { CULTIVAR_HOME = '', CULTIVAR_TEST_RESULTS = '' } = process.env;
const { executeCommand } = vscode.commands;

async function open(path: string, ...selection: [number, number, number, number]): Promise<vscode.TextEditor> {
  const folder = vscode.workspace.workspaceFolders?.[0];
  assert.ok(folder);
  const editor = await vscode.window.showTextDocument(vscode.Uri.joinPath(folder.uri, path));
  editor.selection = new vscode.Selection(...selection);
  return editor;
}

async function eventually(check: () => unknown, tries = 50): Promise<void> {
  try {
    await check();
  } catch (error) {
    if (tries === 0) throw error;
    await delay(200);
    await eventually(check, tries - 1);
  }
}

const inPython = (provideDocumentSymbols: () => vscode.ProviderResult<vscode.DocumentSymbol[]>) =>
  vscode.languages.registerDocumentSymbolProvider('python', { provideDocumentSymbols });

const cases: Record<string, (active: ActiveEditor) => Promise<void>> = {
  async 'activates with every command, and opens no store'() {
    await vscode.extensions.getExtension('cultivar.cultivar')?.activate();
    const registered = await vscode.commands.getCommands();
    const missing = commandNames.filter((name) => !registered.includes(`cultivar.${name}`));
    assert.deepEqual(missing, []);
    assert.deepEqual(existsSync(CULTIVAR_HOME) ? readdirSync(CULTIVAR_HOME) : [], []);
  },

  async 'with no file open, attaches nothing'(active) {
    assert.deepEqual(await active.context(), { code: null, file: null });
  },

  async 'attaches the selection, or the file, or nothing'(active) {
    const { document } = await open('src/pricing.js', 2, 0, 4, 0);
    const where = { path: 'src/pricing.js', language: 'javascript' };
    const text = document.getText(new vscode.Range(2, 0, 4, 0));
    assert.deepEqual(await active.attachments('code'), [
      { kind: 'selection', ...where, startLine: 3, endLine: 4, text },
    ]);
    const whole = { kind: 'file', ...where, startLine: 1, endLine: 23, text: document.getText() };
    assert.deepEqual(await active.attachments('file'), [whole]);
    assert.deepEqual(await active.attachments('none'), []);
  },

  async 'takes the innermost named function from the symbols'(active) {
    await open('scripts/restock.py', 4, 8, 4, 8);
    const symbol = (name: string, start: number, end: number, ...children: vscode.DocumentSymbol[]) => {
      const range = new vscode.Range(start, 0, end, 9);
      return Object.assign(new vscode.DocumentSymbol(name, '', vscode.SymbolKind.Function, range, range), { children });
    };
    const provider = inPython(() => [symbol('outer', 0, 10, symbol('inner', 2, 8, symbol('map() callback', 4, 4)))]);
    // On a busy machine the first symbols come too late.
    await eventually(async () => {
      const { code } = await active.context();
      assert.deepEqual([code?.kind, code?.startLine, code?.endLine], ['function', 3, 9]);
    }).finally(() => provider.dispose());
  },

  async 'goes by indentation when the symbols never come'(active) {
    await open('scripts/restock.py', 4, 8, 4, 8);
    const provider = inPython(() => new Promise(() => {}));
    const { code } = await active.context().finally(() => provider.dispose());
    assert.deepEqual([code?.kind, code?.startLine, code?.endLine], ['function', 4, 6]);
  },

  async 'keeps to the file while the panel or the log has the focus'(active) {
    await open('src/shipping.js', 0, 0, 0, 5);
    await executeCommand('cultivar.showLog');
    await executeCommand('workbench.panel.output.focus');
    await eventually(() => assert.equal(vscode.window.activeTextEditor?.document.uri.scheme, 'output'));
    assert.equal((await active.attachments('code'))[0]?.text, 'const');
    await executeCommand('cultivar.askAboutSelection');
    assert.equal((await active.attachments('code'))[0]?.text, 'const');
  },

  async 'attaches the unsaved text'(active) {
    const editor = await open('src/shipping.js', 1, 0, 1, 0);
    await editor.edit((edit) => edit.insert(editor.selection.active, '// $1 by post'));
    assert.ok(editor.document.isDirty);
    assert.match((await active.attachments('file'))[0]?.text ?? '', /\n\/\/ \$1 by postconst RATES/);
    await executeCommand('workbench.action.revertAndCloseActiveEditor');
  },

  async 'offers code actions for a selection or a problem, and on no other line'() {
    const { document } = await open('README.md', 0, 0, 0, 0);
    const offered = async (line: number, characters: number) => {
      const range = new vscode.Range(line, 0, line, characters);
      const actions = await executeCommand<vscode.CodeAction[]>(
        'vscode.executeCodeActionProvider',
        document.uri,
        range,
      );
      return actions.flatMap(({ command }) => command?.command.match(/^cultivar\.(.*)/)?.[1] ?? []);
    };
    // Just after a file opens, the editor can answer with no actions at all.
    const onSelection = ['explain', 'rememberSelection', 'banSelection'];
    await eventually(async () => assert.deepEqual(await offered(0, 4), onSelection));
    assert.deepEqual(await offered(0, 0), []);
    const problems = vscode.languages.createDiagnosticCollection();
    problems.set(document.uri, [new vscode.Diagnostic(new vscode.Range(2, 0, 2, 4), 'Misspelt.')]);
    await eventually(async () => assert.deepEqual(await offered(2, 0), ['fix'])).finally(() => problems.dispose());
  },

  async 'remembers, in the store that the doctor names'() {
    await executeCommand('cultivar.remember', 'Invoices are numbered by the billing service.');
    await executeCommand('cultivar.doctor');
    const report = vscode.window.activeTextEditor?.document.getText() ?? '';
    assert.ok(report.includes(CULTIVAR_HOME), report);
    assert.match(report, /Folder .*bookshop/);
  },
};

/** The editor calls this. The result of a case is null, or what went wrong. */
export async function run(): Promise<void> {
  const results: Record<string, string | null> = {};
  for (const [name, check] of Object.entries<(active: ActiveEditor) => Promise<void>>({ ...cases, ...agentCases })) {
    writeFileSync(CULTIVAR_TEST_RESULTS, JSON.stringify({ ...results, [name]: 'It did not end.' }));
    await executeCommand('workbench.action.closeAllEditors');
    const active = new ActiveEditor();
    results[name] = await check(active).then(() => null, String);
    active.dispose();
  }
  writeFileSync(CULTIVAR_TEST_RESULTS, JSON.stringify(results));
}
