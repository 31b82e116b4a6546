// These types describe what packing.py sends, and what the player sends back.

type Json = Record<string, any>;

interface PackedTrack {
  trace: number;
  path: string[];
  kind: "moving" | "growing" | "staged";
  /**
   * A moving or growing track has its values minus `offset` in base64, as floats of `size` bytes,
   * and where each frame ends.
   */
  data: string;
  offset: number;
  size: 4 | 8;
  ends: number[];
  glide?: boolean | boolean[];
  /** A staged track has its distinct values, and the index of each frame's value. */
  values: unknown[];
  index: number[];
}

interface Panel {
  traces: Json[];
  tracks: PackedTrack[];
  layout: Json;
  summary: string;
  click: string;
  weight: number;
  without_webgl: Panel | null;
  on_a_phone: Panel | null;
  invitation: string;
  measures: string;
  rescales: boolean;
}

interface Timeline {
  name: string;
  labels: string[];
  positions: number[];
  seconds: number[];
  opening: number;
  parameter: string;
  autoplay?: boolean;
}

interface Formulas {
  templates: string[];
  frames: [template: number, values: string[]][][];
}

interface Tool {
  id: string;
  label: string;
  kind: "place" | "mark" | "button";
  color: string;
  enabled: boolean;
}

interface DialState {
  setting: string;
  label: string;
  help: string;
  /** null stands for "auto". The value that "auto" gives is `automatic`. */
  stops: (number | null)[];
  value: number | null;
  automatic: number | null;
  /** This is true if it takes no value between its stops. */
  only_stops?: boolean;
}

interface Term {
  id: string;
  name: string;
  symbol: string;
  definition: string;
  /** This is the color of the term's mark, or "". */
  color: string;
}

interface CodeLine {
  text: string;
  mark: "" | "picked" | "removed" | "added";
  number: number;
}

interface SceneCard {
  title: string;
  paragraphs: string[];
  tone: "" | "right" | "wrong" | "unknown";
  lines: CodeLine[];
  click: string;
  is_beside: boolean;
}

interface Scene {
  card: SceneCard | null;
  panels: Panel[];
  timeline: Timeline;
  formulas: Formulas;
  captions: string[];
  narration: string[];
  /** During play, each stretch of frames has its first frame and its sentence here. */
  in_play: [number, string][];
  findings: string[];
  terms: Term[];
  split: number;
  tools: Tool[];
  dials: DialState[];
  words: Record<string, string>;
}

/** A lesson. A typed question has only the first three fields. Texts are HTML that Python made. */
interface Slide {
  key: string;
  question: string;
  words: Record<string, string>;
  title?: string;
  number?: number;
  count?: number;
  frames?: { home: number; reveal: number };
  revealable?: boolean;
  reveal?: {
    answer: string;
    attempt: string;
    verdict: string;
    is_confirmed: boolean;
    key: AnswerKey | null;
  };
  chapter?: string;
  /** The lesson's number in its chapter, and the chapter's length. */
  in_chapter?: [number, number];
  /** The title of the next lesson. */
  following?: string;
  has_picture?: boolean;
  /** Whether there is a run to play between the question and the answer. */
  plays?: boolean;
  text?: string;
  choices?: string[];
  hint?: string;
  takes_number?: boolean;
  /** The settings that have controls, or null for all. */
  controls?: string[] | null;
  /** The parts of the view that are left out. See courses/withholding.py. */
  hides?: string[];
  /** The scene that is shown while the question is open. */
  cover?: string;
  /** A lesson without a picture has its texts and its reveal here, for each set of numbers. */
  rounds?: Partial<Slide>[];
  /**
   * `strayed` says why the picture is not the lesson's. If `insists`, that is shown before the
   * answer.
   */
  strayed?: string;
  insists?: boolean;
  /** This names the lesson's other picture that is shown. */
  other?: string;
  editable?: boolean;
  /** An exercise has the number that was typed, and a note on the state of the answer. */
  typed?: string;
  note?: string;
  is_read_only?: boolean;
  is_done?: boolean;
  /** "point" or "line", if the guess is placed on the first picture. */
  place?: string;
  /** Where a guessed number is drawn: x and y, of which one is "?". */
  guess_at?: (number | string)[];
  /** In a live class, an answer is a vote, and only the teacher reveals. */
  is_poll?: boolean;
  /** In an exported file: the id of an exercise that can be done there, and how. */
  exercise?: string;
  student?: string;
  is_goal?: boolean;
  takes_settings?: boolean;
}

/** The right number or the number of the right choice, and the known slips with their messages. */
interface AnswerKey {
  value: number;
  text: string;
  tolerance: number;
  slips: [number, string][];
}

/** The command that a button of the strip or the menu sends. */
interface PlayerCommand {
  name: string;
  value?: string;
}

/** The contents of an offline page. A number is an index into `texts`, and a scene is several. */
interface Deck {
  lessons: {
    slide: Slide | null;
    cover: number[];
    pictures: Record<string, [scene: number[], position: string]>;
    variants: Variant[];
    mathematics: number;
  }[];
  /** Each is gzip in base64. */
  texts: string[];
  terms?: [name: string, definition: string][];
  words?: Record<string, string>;
  homework?: HomeworkHead;
}

type Variant = [values: Record<string, number | null>, scene: number[], link: string];

interface OfflineDials {
  among(dials: DialState[]): DialState[];
  turn(gesture: Gesture): void;
}

/** An answers file without the answers. `student` is empty unless the file is personal. */
interface HomeworkHead {
  course: string;
  student: string;
  exercises: Record<string, string>;
}

/** See `Moment` in server/room.py. */
interface Moment {
  link: string;
  bundle: string;
  question: string;
  stage: number;
  round: number;
  position: string;
  speed: number;
}

/** What a phone gets of a moment. */
interface ClassMoment extends Moment {
  guesses: string[];
}

interface Question {
  title: string;
  text: string;
  place: string;
}

/** A live class, as its teacher's tab stores it. */
interface HostedClass {
  secret: string;
  code: string;
  address: string;
  moment: Moment | null;
  /** For each question, each voter's answer. */
  votes: Record<string, Record<string, string>>;
  questions: Record<string, Question>;
  /** For each question: the number of its latest vote, and whether that has closed. */
  polls: Record<string, { number: number; is_closed: boolean }>;
  /** Whether all votes have been downloaded. */
  is_saved: boolean;
}

/** See server/room_sockets.py. */
interface RoomReply extends Reply {
  ticket?: string;
  qr?: string;
  lacks?: string;
  members?: number;
  votes?: HostedClass["votes"];
  moment?: ClassMoment;
  vote?: [question: string, answer: string];
  is_counted?: boolean;
}

interface Gesture {
  tool: string;
  x?: number;
  y?: number;
  mark?: number;
  value?: number | null;
  /** This is true while the drag continues. */
  held?: boolean;
}

/** See live/tab_state.py. */
interface TabState {
  page: string;
  query: string;
  position: string;
  /** If a link cannot restore this state, this says why. */
  refusal: string;
  visit: string;
  last_links: Record<string, string>;
  earlier_data: string[];
  chosen: string | null;
}

interface Action extends Json {
  kind: string;
  /** Only an action that the session made has a number. */
  number?: number;
}

/** A command, with the address and the visit in which it was given. */
interface Command extends PlayerCommand {
  id: string;
  link: string;
  visit: string;
}

/** The first line of an answer on the live channel. */
interface Reply {
  id: number | null;
  progress?: number;
  error?: string;
  lacks_file?: boolean;
  tab?: TabState;
}

/** A way to send requests to Python. `send` returns the request's id, or 0 if it cannot send. */
interface LiveChannel {
  send(request: Json, kind?: "move"): number;
  onReply(listener: (head: Reply, scene: string) => void, signal?: AbortSignal): void;
}

/** See notebook/live_view.py. */
interface NotebookReply extends Reply {
  kind: "open" | "move" | "draft";
  sender: string;
  words?: { waiting: string; stopped: string };
}

/**
 * A widget passes Python's replies to its players. It says "changed" if it may have found or lost
 * Python, and "stopped" if it cannot send.
 */
type NotebookMessage = { head: NotebookReply; scene: string } | "changed" | "stopped";

/** The part of anywidget's model that we use. */
interface WidgetModel {
  get(name: "key"): string;
  send(message: Json): void;
  on(event: string, listener: (message: NotebookMessage) => void): void;
}

interface Libraries {
  Plotly: any;
  /** Present if `Plotly` is the basic one, which cannot draw in three dimensions. */
  loadFullPlotly?: () => Promise<unknown>;
  katex: any;
}

/** One point of one trace. */
interface Mark {
  trace: number;
  point: number;
}

/** The app's address for other machines, and its QR code. Both are empty if there is none. */
interface Students {
  address: string;
  code: string;
}

interface Component<Data> {
  parentElement: HTMLElement;
  data: Data & { base: string; module: string; failure: string };
  setStateValue(name: string, value: unknown): void;
}

/** See storage/records.py. */
interface Change {
  key: string;
  record: Json | null;
  fields: Json | null;
}

interface Write {
  number: number;
  changes: Change[];
}

/** See ui/session/bridge.py. */
interface BridgeData {
  session: string;
  ticket: string;
  /** This is true for the component whose state the session reads. */
  reports: boolean;
  /** This is the state that the report with `revision` leads to after `actions`. */
  tab: TabState;
  revision: number;
  actions: Action[];
  report_id: string;
  done_commands: string[];
  writes: Write[];
  wanted_blobs: Record<string, string>;
  downloads: Record<string, string>;
}

interface PlayerData {
  link: string;
  visit: string;
  /** This is empty if the player already has the scene. */
  scene: string;
  /** This is true if the session needs to know the frame and zoom at which the player stops. */
  listening: boolean;
  slide: Slide | null;
  students: Students;
  /** This names what a live class needs of the user's own work, if anything. */
  bundle: string;
  class_words: Record<string, string>;
}

interface FileBoxData {
  box: string;
  label: string;
  hint: string;
  cut: string;
  limit: number;
  /** This is true if the box takes several files at once. */
  several: boolean;
}
