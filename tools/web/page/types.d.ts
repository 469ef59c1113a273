// What the server sends. The C++ files in tools/web write it.

interface Step { files: number; ranks: number; range: number; quiet: boolean; capture: boolean }

interface Kind {
  name: string;
  letter: string;
  look: string;
  ownerless: boolean;
  // In FEN, by colour; "" for a side that lacks the kind.
  codes: string[];
  text: string[];
  steps: Step[];
}

interface Rules { name: string; summary: string; notes: string[]; kinds: Kind[]; faces: string[] }

type Placed = [square: number, kind: number, color: number, marks: number];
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
}

// Places are "BOARD:SQUARE" or "BOARD:COLOUR,KIND,MARKS" for a hand, or else "".
interface Move { move: string; text: string; from: string; to: string; rook: string; becomes: number }

interface LogEntry { number: string; text: string; type: string; call: string }

interface BrowserGame {
  id: string;
  rules: Rules;
  net: string;
  outplayed: string[];
  net_errors: string[];
  train: string;
  team: number;
  level: number;
  boards: Board[];
  board: number;
  fen: string;
  actor: "you" | "engine" | "none";
  picking: boolean;
  secret: boolean;
  options: Move[];
  log: LogEntry[];
  last: string[];
  can_undo: boolean;
  result: string;
  ending: string;
}

interface Position { rules: Rules; board: Board; fen: string }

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

interface Frame {
  boards: Board[];
  board: number;
  last: string[];
  next: string;
  // For White, if there was a search.
  value?: number;
  top: { text: string; share: number }[];
}

interface StoredGame { rules: Rules; result: string; ending: string; frames: Frame[] }

interface Series { name: string; points: number[][] }
