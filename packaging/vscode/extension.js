// Tells VS Code to debug carts with `cairn debug`, and gives its menus the moves that the Debug
// Adapter Protocol has no request for.
"use strict";

// @ts-expect-error VS Code supplies this module, and Node the function.
const vscode = require("vscode");

/**
 * Runs a command of the adapter's debug console, in the selected call.
 * @param {string} expression
 */
async function say(expression) {
    const frameId = vscode.debug.activeStackItem?.frameId;
    try {
        await vscode.debug.activeDebugSession?.customRequest(
            "evaluate", {expression, frameId, context: "repl"});
    } catch (error) {
        vscode.window.showErrorMessage(/** @type {Error} */ (error).message);
    }
}

/**
 * The variable that a menu was opened on, or else the selection or the name at the caret.
 * @param {{variable?: {evaluateName?: string}} | undefined} item
 * @returns {string | undefined}
 */
function chosen(item) {
    const editor = vscode.window.activeTextEditor;
    if (item?.variable || !editor) return item?.variable?.evaluateName;
    const {document, selection} = editor;
    const range = selection.isEmpty
                      ? document.getWordRangeAtPosition(selection.active, /[A-Za-z_]\w*(\.\w+)*/)
                      : selection;
    return range && document.getText(range);
}

/**
 * @param {string} word
 * @returns {(item?: {}) => Promise<void> | undefined}
 */
const withChosen = word => item => {
    const expression = chosen(item);
    return expression ? say(`${word} ${expression}`) : undefined;
};

/** @param {{subscriptions: unknown[]}} context */
function activate(context) {
    const program = () => vscode.workspace.getConfiguration("cairn").get("path");
    context.subscriptions.push(vscode.debug.registerDebugAdapterDescriptorFactory("cairn", {
        createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(program(), ["debug"]),
    }),
                               vscode.commands.registerCommand("cairn.whoSet", withChosen("who")),
                               vscode.commands.registerCommand("cairn.plot", withChosen("plot")),
                               vscode.commands.registerCommand("cairn.stepBackInto",
                                                               () => say("back into")),
                               vscode.commands.registerCommand("cairn.stepBackOut",
                                                               () => say("back out")));
}

module.exports = {activate};
