// What packing.py sends, and what the player sends back.

type Json = Record<string, any>;

interface PackedTrack {
  trace: number;
  path: string[];
  kind: "moving" | "growing" | "staged";
  /** Moving and growing: base64 float32 values less `offset`, and where each frame's end. */
  data: string;
  offset: number;
  ends: number[];
  glide?: boolean;
  /** Staged: the distinct values, and which one each frame has. */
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
  /** null stands for "auto", which now works out to `automatic`. */
  stops: (number | null)[];
  value: number | null;
  automatic: number | null;
}

interface Term {
  id: string;
  name: string;
  symbol: string;
  definition: string;
  /** Of its mark, or empty. */
  color: string;
}

interface Scene {
  panels: Panel[];
  timeline: Timeline;
  formulas: Formulas;
  captions: string[];
  narration: string[];
  /** What is said in play: each stretch's first frame, and its sentence. */
  in_play: [number, string][];
  findings: string[];
  terms: Term[];
  split: number;
  tools: Tool[];
  dials: DialState[];
  words: Record<string, string>;
}

/** A lesson or, with only the first three, a typed question. Texts are HTML that Python made. */
interface Slide {
  key: string;
  question: string;
  words: Record<string, string>;
  title?: string;
  number?: number;
  count?: number;
  frames?: { home: number; reveal: number };
  revealable?: boolean;
  reveal?: { answer: string; attempt: string; verdict: string };
  /** Why the picture is not the lesson's own, and whether to say so before the reveal. */
  strayed?: string;
  insists?: boolean;
  /** Which of its other pictures is shown. */
  other?: string;
  editable?: boolean;
  /** In an exercise: the number typed so far, and how things stand. */
  typed?: string;
  note?: string;
}

/** What a button of the strip or the menu asks for. */
interface PlayerCommand {
  name: string;
  value?: string;
}

/** A saved file. A stop is a scene's place among the scenes, and a position. */
interface Deck {
  lessons: { slide: Slide | null; pictures: Record<string, [number, string]> }[];
  scenes: string[];
}

interface Gesture {
  tool: string;
  x?: number;
  y?: number;
  mark?: number;
  value?: number | null;
  /** Whether the finger is still down. */
  held?: boolean;
}

/** See server/tab_state.py. */
interface TabState {
  page: string;
  query: string;
  position: string;
  /** Why Copy link would not restore it, if it would not. */
  refusal: string;
  visit: string;
  last_links: Record<string, string>;
  chosen: string | null;
}

interface Action extends Json {
  kind: string;
  /** Of an action that the session made. */
  number?: number;
}

/** With the address and the visit in which it was given. */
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

interface Libraries {
  Plotly: any;
  katex: any;
}

/** One point of one trace. */
interface Mark {
  trace: number;
  point: number;
}

/** Where other machines reach the app, and its QR code. Both are empty if they cannot. */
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
  /** Whether this is the component whose state the session reads. */
  reports: boolean;
  /** The state of the report with that revision, after these actions. */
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
  /** Empty if the player has it already. */
  scene: string;
  /** Whether the session wants to hear where the player comes to rest. */
  listening: boolean;
  slide: Slide | null;
  students: Students;
}

interface FileBoxData {
  box: string;
  label: string;
  hint: string;
  cut: string;
  limit: number;
  /** Whether it takes many files at once. */
  several: boolean;
}
