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
  invitation: string;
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

interface Scene {
  panels: Panel[];
  timeline: Timeline;
  formulas: Formulas;
  captions: string[];
  split: number;
  tools: Tool[];
  words: Record<string, string>;
}

interface Gesture {
  tool: string;
  x?: number;
  y?: number;
  mark?: number;
  again?: boolean;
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

interface Component {
  parentElement: HTMLElement;
  data: {
    base: string;
    scene: string;
    done: string;
    link: { query: string; refusal: string };
    /** The frame and the zoom, as Python knows them. The player goes there on each new visit. */
    position: string;
    visit: string;
    /** Whether Python wants to hear where the player comes to rest. */
    listening: boolean;
  };
  setStateValue(name: string, value: unknown): void;
}
