// The editor, with marks for the line to change and for the line that the stepper is at.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import { EditorState, type Extension, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const wordSet = (words: string) => Object.fromEntries(words.split(" ").map((word) => [word, true]));

const rhai = StreamLanguage.define(
  clike({
    name: "rhai",
    keywords: wordSet("fn let const if else switch for in while do until loop break continue return throw try catch"),
    atoms: wordSet("true false"),
    hooks: { "`": (stream: { match(pattern: RegExp): unknown }) => stream.match(/^[^`]*`?/) && "string" },
  }),
);

function languageOf(fileName: string): Extension {
  if (/\.pyw?$/i.test(fileName)) return pythonLanguage;
  return /\.rhai$/i.test(fileName) ? rhai : [];
}

/** One line with a class. Any edit takes the mark away, since it is about the text as it was. */
function lineMark(className: string) {
  const set = StateEffect.define<number | null>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(marks, { docChanged, effects, newDoc }) {
      const effect = effects.find((each) => each.is(set));
      if (!effect) return docChanged ? Decoration.none : marks;
      if (effect.value === null || effect.value > newDoc.lines) return Decoration.none;
      return Decoration.set(Decoration.line({ class: className }).range(newDoc.line(effect.value).from));
    },
    provide: (own) => EditorView.decorations.from(own),
  });
  return { set, field };
}

const MARKS = { blamed: lineMark("blamed"), lit: lineMark("lit") };

export interface EditorOptions {
  fileName: string;
  text: string;
  /** Without it the text cannot be changed. */
  onEdit?: (text: string) => void;
  onCheck?: () => void;
}

export class Editor {
  private readonly view: EditorView;

  constructor(parent: HTMLElement, { fileName, text, onEdit, onCheck }: EditorOptions) {
    const check = { key: "Mod-Enter", run: () => (onCheck?.(), true) };
    const isTyped = (transaction: Transaction) => transaction.docChanged && !transaction.annotation(Transaction.remote);
    const extensions = [
      lineNumbers(),
      history(),
      indentOnInput(),
      indentUnit.of("    "),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      languageOf(fileName),
      keymap.of([check, ...(onEdit ? [indentWithTab] : []), ...defaultKeymap, ...historyKeymap]),
      MARKS.blamed.field,
      MARKS.lit.field,
      EditorView.lineWrapping,
      EditorState.readOnly.of(!onEdit),
      EditorView.contentAttributes.of({ "aria-label": fileName, tabindex: "0" }),
      EditorView.updateListener.of(({ transactions }) => transactions.some(isTyped) && onEdit?.(this.text)),
    ];
    this.view = new EditorView({ parent, doc: text, extensions });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** For a change that was not typed here. */
  replaceText(text: string): void {
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, annotations: Transaction.remote.of(true) });
  }

  /** Lines count from 1. The editor scrolls to it, and the page does not. */
  mark(kind: keyof typeof MARKS, line: number | null): void {
    const { view } = this;
    view.dispatch({ effects: MARKS[kind].set.of(line) });
    if (line === null || line > view.state.doc.lines) return;
    const { top, bottom } = view.lineBlockAt(view.state.doc.line(line).from);
    const { scrollTop, clientHeight } = view.scrollDOM;
    if (top < scrollTop || bottom > scrollTop + clientHeight) view.scrollDOM.scrollTop = top - clientHeight / 2;
  }

  destroy(): void {
    this.view.destroy();
  }
}
