// Learn: the lesson, and beside it the place where it is answered.
import { element, errorText, find, fromTemplate, notify, paragraph } from "./dom";
import { FeedbackPane } from "./feedback";
import { GamePane } from "./game";
import type { Files, GameRequest, Lesson, LessonReply, LessonStep } from "./protocol";
import { go } from "./route";
import { files, games } from "./storage";
import { codeTutor, type Listener, quickTutor } from "./tutor";
import { Workbench } from "./workbench";

/** Where the address names no lesson or language, the learner's progress does. */
export async function showLearn(main: HTMLElement, closed: AbortSignal, wanted: URLSearchParams): Promise<void> {
  const language = (["rhai", "python"] as const).find((known) => known === wanted.get("language"));
  const show = (lesson?: string) =>
    files.update((all) => quickTutor.ask("lesson", { files: all, lesson, language, step: "show" }));
  const reply = await show(wanted.get("lesson") ?? undefined).catch((error: unknown) => {
    notify(errorText(error));
    return show();
  });
  if (closed.aborted) return;
  go("learn", { lesson: reply.lesson.name, language: reply.lesson.language }, "silently");
  new LessonView(reply, closed).showIn(main);
}

/** In a lesson's text, code is indented. */
function block(text: string): HTMLElement {
  return text.startsWith(" ") ? element("pre", "", text) : paragraph(text);
}

class LessonView {
  private readonly root = fromTemplate("learn");
  private lesson: Lesson;

  constructor(
    private readonly first: LessonReply,
    private readonly closed: AbortSignal,
  ) {
    this.lesson = first.lesson;
  }

  showIn(main: HTMLElement): void {
    const { root, lesson } = this;
    root.dataset.kind = lesson.kind;
    find(root, ".lesson h2").textContent = `Lesson ${lesson.number}: ${lesson.title}`;
    find(root, ".text").append(...lesson.text.split("\n\n").map(block));
    find(root, ".task").append(lesson.task);
    find(root, ".solution pre").textContent = lesson.solution;
    this.showProgress(this.first);
    this.listen();
    main.replaceChildren(root);
    if (lesson.kind === "by-hand") this.addGame();
    else if (lesson.kind === "prediction") this.addQuestions();
    else this.addEditor();
  }

  /** `submitted` is the text to check, whatever is typed meanwhile. */
  private async take(step: LessonStep, listener?: Listener, submitted: Files = {}): Promise<LessonReply> {
    const { name: lesson, language } = this.lesson;
    const runsCode = step === "check" || (typeof step === "object" && "predict" in step);
    const tutor = runsCode ? codeTutor : quickTutor;
    const reply = await files.update((all) =>
      tutor.ask("lesson", { files: { ...all, ...submitted }, lesson, language, step }, listener),
    );
    this.showProgress(reply);
    return reply;
  }

  private gameName(): string {
    return `lesson-${this.lesson.name}`;
  }

  private address(name: string): string {
    return `#learn?${new URLSearchParams({ lesson: name, language: this.lesson.language })}`;
  }

  private showProgress({ lesson, lessons }: LessonReply): void {
    this.lesson = lesson;
    const steps = lessons.map(({ number, name, title, is_passed }) => {
      const link = element("a", is_passed ? "passed" : "", String(number));
      link.href = this.address(name);
      link.title = link.ariaLabel = `Lesson ${number}: ${title}${is_passed ? " (passed)" : ""}`;
      if (name === lesson.name) link.ariaCurrent = "step";
      return element("li", "", link);
    });
    find(this.root, ".steps").replaceChildren(...steps);
    find(this.root, ".hints").replaceChildren(...lesson.hints.map((hint) => element("li", "", hint)));
    find(this.root, ".hint-button").ariaDisabled = String(!lesson.has_more_hints);
  }

  private listen(): void {
    const language = find<HTMLSelectElement>(this.root, "[name=language]");
    language.value = this.lesson.language;
    language.onchange = () => go("learn", { lesson: this.lesson.name, language: language.value });
    find(this.root, ".hint-button").onclick = async () => {
      await this.take("hint");
      find(this.root, ".hints").lastElementChild?.scrollIntoView({ block: "nearest" });
    };
    find(this.root, ".reset-button").onclick = () => this.startAgain();
  }

  private async startAgain(): Promise<void> {
    const { name, language, kind, is_passed } = this.lesson;
    if (is_passed && !confirm("You have passed this lesson. If you start again, you must pass it again.")) return;
    const { remark } = await this.take("reset");
    games.remove(this.gameName());
    // An editor follows the file by itself, and so can undo this.
    if (kind === "by-hand" || kind === "prediction") go("learn", { lesson: name, language });
    else if (remark) notify(`${remark} To get it back here, press Ctrl+Z in the editor.`);
  }

  private offerWhatIsNext(feedback: FeedbackPane): void {
    const { upcoming } = this.lesson;
    const next = element("a", "button primary");
    next.textContent = upcoming ? `Next: ${upcoming.title}` : "You have finished the course. Write your own solver";
    next.href = upcoming ? this.address(upcoming.name) : "#write";
    feedback.append(next);
  }

  private addGame(): void {
    const pane = element("div", "feedback");
    pane.role = "status";
    const feedback = new FeedbackPane(pane);
    const ask = async (request: GameRequest) => {
      const reply = await this.take({ play: request });
      if (reply.feedback) feedback.show(reply.feedback);
      if (reply.feedback?.passed) this.offerWhatIsNext(feedback);
      return reply.game!;
    };
    const game = new GamePane(this.gameName(), ask, this.closed);
    find(game.root, ".buttons").after(pane);
    this.root.append(game.root);
  }

  private addWorkbench(): Workbench {
    const workbench = new Workbench(this.closed);
    this.root.append(workbench.root);
    workbench.showBoard(this.lesson.board);
    return workbench;
  }

  private addEditor(): void {
    const workbench = this.addWorkbench();
    workbench.feedback.showNote("Write your answer above, and press Check.");
    workbench.edit(this.lesson.file, async (text) => {
      const reply = await workbench.run((listener) => this.take("check", listener, { [this.lesson.file]: text }));
      if (reply?.feedback?.passed) this.offerWhatIsNext(workbench.feedback);
    });
  }

  private addQuestions(): void {
    const workbench = this.addWorkbench();
    const form = fromTemplate("prediction");
    const input = find<HTMLInputElement>(form, "input");
    const ask = async (step: LessonStep) => {
      const { feedback } = (await workbench.run((listener) => this.take(step, listener))) ?? {};
      if (feedback?.passed) this.offerWhatIsNext(workbench.feedback);
      else if (feedback) workbench.feedback.show(feedback, "question");
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      void ask({ predict: input.value });
      input.value = "";
    };
    workbench.display(this.lesson.language === "python" ? "solver.py" : "solver.rhai", this.lesson.subject ?? "", form);
    void ask("check");
  }
}
