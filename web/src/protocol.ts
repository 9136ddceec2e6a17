// The requests and replies of src/ui/site, where their fields are explained.
import type { Spot } from "../../src/ui/view/templates/disks.js";
import type { Timeline } from "../../src/ui/view/templates/stepper.js";

export type Files = Record<string, string>;
export type Language = "rhai" | "python";

export interface GameRequest {
  saved: string | null;
  line: string;
}

export type LessonStep = "show" | "hint" | "reset" | "check" | { predict: string } | { play: GameRequest };

export interface Requests {
  play: [GameRequest, Game];
  lesson: [{ files: Files; language?: Language; lesson?: string; step: LessonStep }, LessonReply];
  check: [{ name: string; text: string; options: string; disks_shown: number }, Checked];
  starter: [{ name: string }, string];
  open: [{ name: string; bytes: number[] }, string];
  pack: [{ files: Files }, number[]];
  unpack: [{ files: Files; zip: number[] }, { changed: Files; remark: string | null }];
}

export interface BoardPicture {
  svg: string;
  lane: number;
  spots: Spot[];
  pegs: { name: string; disks: number[] }[];
}

export interface Game {
  saved: string;
  said: string;
  is_error: boolean;
  starts_playing: boolean;
  enter_repeats: boolean;
  has_plan: boolean;
  is_solved: boolean;
  disks: number;
  puzzle: string;
  standing: string;
  board: BoardPicture;
  goal: BoardPicture | null;
}

export interface Feedback {
  passed: boolean;
  verdict: string;
  headline: string;
  paragraphs: string[];
  notes: string[];
  line: number | null;
  code: string | null;
  fix: string | null;
}

export interface Stepper {
  html: string;
  timeline: Timeline;
}

export interface Checked {
  feedback: Feedback | null;
  stepper: Stepper | null;
}

export interface ListedLesson {
  number: number;
  name: string;
  title: string;
  is_passed: boolean;
}

export interface Lesson extends ListedLesson {
  language: Language;
  kind: "by-hand" | "solver" | "functions" | "prediction";
  text: string;
  task: string;
  file: string;
  hints: string[];
  has_more_hints: boolean;
  solution: string;
  subject: string | null;
  board: BoardPicture;
  upcoming: ListedLesson | null;
}

export interface LessonReply extends Checked {
  changed: Files;
  lesson: Lesson;
  lessons: ListedLesson[];
  remark: string | null;
  game: Game | null;
}

// Between the page and its worker.

export interface WorkerSetup {
  core: WebAssembly.Module;
  python?: { wasm: Blob; library: Blob };
}

export type WorkerMessage =
  | { kind: "ready" }
  | { kind: "early"; feedback: string }
  | { kind: "reply"; json: string }
  | { kind: "error"; message: string }
  | { kind: "needs-python" };
