// What the server sends. The C++ files in tools/web write it.

// A list of squares that is null stands for all of them.
interface Step {
  files: number;
  ranks: number;
  range: number;
  way: number;
  quiet: boolean;
  capture: boolean;
  course: number;
  next: number[];
  near_hurdle: boolean;
  from: number[] | null;
  to: number[] | null;
}

interface SidePiece { code: string; text: string[]; steps: Step[]; region: number[] | null; wraps: boolean; bounces: boolean }

// `sides` is by colour, with null for a side that lacks the kind.
interface Kind { name: string; letter: string; look: string; ownerless: boolean; sides: (SidePiece | null)[] }

interface Rules { name: string; summary: string; goals: string[]; notes: string[]; kinds: Kind[]; faces: string[]; worst_move: boolean }

interface VariantEntry { name: string; summary: string; aliases: string[]; wild: number; origin: "given" | "saved" | "trained" | "shipped" }

type Placed = [square: number, kind: number, color: number, marks: number];
// A count of 0 has no limit.
type Held = [count: number, kind: number, color: number, marks: number];

interface Board {
  files: number;
  ranks: number;
  cylinder: boolean;
  side: number;
  checked: number[];
  checks_left: number[];
  pieces: Placed[];
  hands: Held[];
  // By colour.
  goals: number[][];
  holes: number[];
  fog?: number[];
  walls: number[];
  // Whether the wall is one.
  duck: boolean;
  // The pieces that may do more before they have moved.
  gates: number[];
  // The pieces on Alice's second board, if there is one.
  second: number[] | null;
  ticks?: number[];
}

// Places are "BOARD:SQUARE" or "BOARD:COLOUR,KIND,MARKS" for a hand, or else "".
// A wall or a pick has only `from`. `via` is a victim on the way, and `becomes` the kind to show, or -1.
interface Move { move: string; text: string; from: string; to: string; rook: string; via: string; becomes: number }

interface Turn { options: Move[]; instructions: string; restricted: boolean; series: string }

interface Table { rules: Rules; boards: Board[]; board: number; turn: Turn }

interface GameEvent {
  // "" if there is nothing to tell.
  type: "move" | "refused" | "chance" | "other" | "";
  number: string;
  text: string;
  words: string;
  call: string;
  face: number;
  card: string;
  blast: string[];
  yours: boolean;
}

// In seconds. `left` is by team, and `running` is a team or -1.
interface Clock { base: number; increment: number; left: number[]; running: number }

interface BrowserGame extends Table {
  id: string;
  // As it was chosen.
  variant: string;
  net: string;
  run: string;
  net_number: number;
  outplayed: string[];
  net_errors: string[];
  lacks_net: boolean;
  team: number;
  // The person's one board, or -1.
  seat: number;
  level: number;
  clock?: Clock;
  fen: string;
  actor: "you" | "partner" | "engine" | "none";
  picking: boolean;
  // Whether the record is withheld, and whether the boards now lack any piece.
  secret: boolean;
  hiding: boolean;
  log: GameEvent[];
  last: string[];
  begun: boolean;
  can_undo: boolean;
  result: string;
  ending: string;
  // Why it could not be saved, or "".
  unsaved: string;
}

interface GameSummary { id: string; variant: string; team: number; level: number; plies: number; result: string; unix_seconds: number }

interface Position { rules: Rules; boards: Board[]; fen: string }

interface Track { run: string; variant: string }

interface KeptNet {
  number: number;
  seconds: number;
  positions: number;
  hash: string;
  match: string;
  // Its value, and the ends of its interval. Empty until it is rated.
  elo: number[];
}

interface RunView {
  live: boolean;
  // Whether its nets are on this machine.
  local: boolean;
  workers: number;
  games: number;
  positions: number;
  steps: number;
  best: number;
  // "best", or why that net is not to be called so.
  standing: string;
  nets: KeptNet[];
  // By tag, pairs of seconds trained and a value.
  history: Record<string, number[][]>;
}

interface GameList { total: number; games: { number: number; result: string; plies: number }[] }

// Values are for White, from -1 to 1. `loss` is for `team`, which chose the move.
interface Judgement { value: number | null; loss: number; team: number; best?: Move }

interface Frame {
  boards: Board[];
  board: number;
  last: string[];
  // What led to it.
  event: GameEvent;
  // The rest is about the move that follows.
  value?: number | null;
  top?: { text: string; share: number }[];
  // These two are added by the page.
  judged?: Judgement;
  fault?: string;
}

interface Replay { rules: Rules; fen: string; moves: string[]; frames: Frame[]; result: string; ending: string; games?: number }

interface Line { value: number; plies_to_win: number; first: Move; texts: string[] }

// Parts of proto/variant.proto.
interface PieceSpec { name: string; letter?: string; moves?: string; promotion?: { region?: string[] } }
interface VariantSpec { name?: string; board?: { files?: number; ranks?: number }; pieces?: PieceSpec[]; start?: { fen?: string } }

// Each part is there if the text allows it. A line of 0 is not known.
interface CheckedDraft { error?: { line: number; message: string }; spec?: VariantSpec; rules?: Rules; board?: Board; start_fits?: boolean }

interface Job {
  number: number;
  variant: string;
  parent: string;
  run: string;
  state: "running" | "stopped" | "done" | "failed";
  step: "training" | "measuring";
  seconds: number;
  seconds_left: number;
  message: string;
  has_net: boolean;
  has_report: boolean;
}

interface Series { name: string; points: number[][] }
