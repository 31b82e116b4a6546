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
interface Deed {
  name: string;
  value?: string;
}

/** A saved file. A stop is a scene's place among the scenes, and a position. */
interface Deck {
  lessons: { slide: Slide | null; stops: Record<string, [number, string]> }[];
  scenes: string[];
}

interface Gesture {
  tool: string;
  x?: number;
  y?: number;
  mark?: number;
  again?: boolean;
  value?: number | null;
  /** Whether the finger is still down. */
  held?: boolean;
}

/** An address's parameters, and why Copy link would not restore it, if it would not. */
interface Link {
  query: string;
  refusal: string;
}

/** The first line of an answer on the live channel. */
interface Reply {
  id: number | null;
  progress?: number;
  error?: string;
  link?: Link;
}

/** The player's whole address, and the revision of Python's from which it got there. */
interface Whereabouts {
  query: string;
  revision: string;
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

interface Component {
  parentElement: HTMLElement;
  data: {
    base: string;
    module: string;
    page: string;
    /** What reaches this session's upload over the live channel. */
    token: string;
    /** Empty if the player has it already. */
    scene: string;
    done: string;
    link: Link;
    session: string;
    /** It changes whenever Python has changed the address. */
    revision: string;
    /** The frame and the zoom, as Python knows them. The player goes there on each new visit. */
    position: string;
    visit: string;
    /** Whether Python wants to hear where the player comes to rest. */
    listening: boolean;
    slide: Slide | null;
    students: Students;
  };
  setStateValue(name: string, value: unknown): void;
}

/** A file in the browser's own store. */
interface KeptFile {
  digest: string;
  name: string;
  content: ArrayBuffer | Blob;
  time: number;
  /** The latest first. */
  readings: { id: string; description: string }[];
}

interface BoxComponent {
  parentElement: HTMLElement;
  setStateValue(name: string, value: unknown): void;
  data: {
    label: string;
    ticket: string;
    limit: number;
    /** Whether it lists the kept files, and the digest of the one in use. */
    listing: boolean;
    current: string;
    /** Whether it takes many files at once. */
    several: boolean;
    words: Record<string, string>;
  };
}
