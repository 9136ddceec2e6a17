// An editor, its Check button, the feedback and the stepper. Learn and Write each have one.
import { startStepper } from "../../src/ui/view/templates/stepper.js";
import { element, errorText, find, fromTemplate, notify, paragraph } from "./dom";
import { Editor } from "./editor";
import { FeedbackPane } from "./feedback";
import type { BoardPicture, Checked, Stepper } from "./protocol";
import { files } from "./storage";
import type { Listener } from "./tutor";

export class Workbench {
  readonly root = fromTemplate("workbench");
  readonly feedback = new FeedbackPane(find(this.root, ".feedback"));
  private readonly stepperPane = find(this.root, ".stepper");
  private readonly checkButton = find<HTMLButtonElement>(this.root, ".check");
  private readonly stopButton = find<HTMLButtonElement>(this.root, ".stop");
  private editor?: Editor;
  private stopStepper?: () => void;
  private running?: AbortController;
  private canBeEdited = false;
  /** Whether the editor still holds the text that the stepper is about. */
  private isUnchanged = true;

  /** It is taken down when `closed` is aborted. */
  constructor(private readonly closed: AbortSignal) {
    this.stopButton.onclick = () => this.running?.abort(new Error("Stopped. Your work is as you left it."));
    closed.addEventListener("abort", () => {
      this.running?.abort();
      this.stopStepper?.();
      this.editor?.destroy();
    });
  }

  /** Each edit is stored at once, and the editor follows what other tabs store. */
  edit(name: string, onCheck: (text: string) => void): void {
    let known = files.read(name) ?? "";
    const save = (text: string) => {
      const unseen = files.read(name);
      if (unseen !== null && unseen !== known && unseen !== text) {
        const copy = files.addCopy(name, unseen);
        notify(`Another tab changed this file at the same time. Its version is kept as ${copy}.`);
      }
      files.write(name, (known = text));
      this.noteChange();
    };
    const check = () => onCheck(editor.text);
    const editor = new Editor(find(this.root, ".editor"), {
      fileName: name,
      text: known,
      onEdit: save,
      onCheck: check,
    });
    const follow = (changed: string) => {
      const text = changed === name ? files.read(name) : null;
      if (text === null || text === known) return;
      editor.replaceText((known = text));
      this.noteChange();
    };
    files.watch(follow, this.closed);
    this.checkButton.onclick = check;
    this.canBeEdited = true;
    this.editor = editor;
  }

  /** Shows code that cannot be changed. `form` takes the place of the Check button. */
  display(fileName: string, text: string, form: HTMLElement): void {
    this.editor = new Editor(find(this.root, ".editor"), { fileName, text });
    this.checkButton.hidden = find(this.root, ".keys").hidden = true;
    find(this.root, ".actions").prepend(form);
  }

  /** Until there is a run to step through. */
  showBoard(board: BoardPicture): void {
    const picture = element("section", "picture");
    picture.innerHTML = board.svg;
    this.stepperPane.replaceChildren(picture);
  }

  /** Gives nothing if the work was stopped or failed, or if other work is still running. */
  async run<Reply extends Checked>(work: (listener: Listener) => Promise<Reply>): Promise<Reply | undefined> {
    if (this.running) return undefined;
    const { feedback } = this;
    let hasAVerdict = false;
    const running = new AbortController();
    this.setRunning(running);
    this.isUnchanged = true;
    this.editor?.mark("blamed", null);
    feedback.showBusy("Checking…");
    try {
      const reply = await work({
        signal: running.signal,
        onEarlyFeedback(early) {
          hasAVerdict = true;
          feedback.show(early);
        },
        onPythonProgress: (share) =>
          share < 1 ? feedback.showBusy("Downloading Python…", share) : feedback.showBusy("Starting Python…"),
        onPythonReady: () => feedback.showBusy("Checking…"),
      });
      this.show(reply);
      return reply;
    } catch (error) {
      if (hasAVerdict) feedback.append(paragraph(errorText(error), "faint"));
      else feedback.showError(error);
      return undefined;
    } finally {
      this.setRunning(undefined);
      if (this.canBeEdited && this.isUnchanged) feedback.reveal();
    }
  }

  private show({ feedback, stepper }: Checked): void {
    if (stepper) this.showStepper(stepper);
    if (feedback) this.feedback.show(feedback);
    if (this.isUnchanged) this.editor?.mark("blamed", feedback?.line ?? null);
    else this.feedback.markStale();
  }

  private showStepper({ html, timeline }: Stepper): void {
    this.stopStepper?.();
    this.stepperPane.innerHTML = html;
    const followsTheSource = find(this.stepperPane, ".listing").hidden;
    this.stopStepper = startStepper(this.stepperPane, timeline, ({ line }) => {
      if (followsTheSource && this.isUnchanged) this.editor?.mark("lit", line === undefined ? null : line + 1);
    });
  }

  /** The two buttons take turns in one place, and the focus goes with them. */
  private setRunning(running?: AbortController): void {
    this.running = running;
    const [shown, other] = running ? [this.stopButton, this.checkButton] : [this.checkButton, this.stopButton];
    const hadFocus = document.activeElement === other;
    shown.hidden = !running && !this.canBeEdited;
    other.hidden = true;
    if (hadFocus) shown.focus();
  }

  private noteChange(): void {
    this.isUnchanged = false;
    this.feedback.markStale();
  }
}
