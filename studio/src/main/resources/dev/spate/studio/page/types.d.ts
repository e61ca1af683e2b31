// What the server sends, as its records of these names say.
declare const ace: AnyLibrary;
declare const uPlot: AnyLibrary;
// biome-ignore lint/suspicious/noExplicitAny: the two libraries come without their types
type AnyLibrary = any;

type Mistake = { file: string; line: number; column: number; reason: string };
type ShownFailure = { message: string; mistakes: Mistake[] };
type Example = { name: string; summary: string; text: string };
type Start = { folder: string; file: string | null; examples: Example[] };
type Word = { text: string; meaning: string };
type Vocabulary = { keys: Word[]; functions: Word[] };
type Step = { name: string; topics: string[]; next: string[] };
type SourceOutline = {
  name: string;
  kind: string;
  size: number | null;
  picks: string[];
  steps: Step[];
  rates: number[];
};
type RecordText = { time: string; key: string | null; headers: string[]; value: string | null };
type Field = {
  name: string;
  type: string;
  nulls: string;
  distinct: number;
  values: string;
  histogram: number[];
};
type Sample = {
  name: string;
  sampled: number;
  tombstones: number;
  moreFields: number;
  records: RecordText[];
  fields: Field[];
};
type Preview = { start: string; sources: SourceOutline[]; topics: Sample[] };
type Finding = { sentence: string; wanted: string; measured: string; met: boolean };
type Facts = { template: string; findings: Finding[]; unchecked: string[] };
type RunProgress = {
  events: number;
  tableRows: number;
  total: number | null;
  seconds: number;
  lagSeconds: number;
  faults: Record<string, number>;
};
type ResultRows = { columns: string[]; types: string[]; rows: (string | null)[][]; cut: boolean };
type TopicSize = { name: string; records: number | null };
type Cluster = { address: string; isPrivate: boolean; options: string[] };
type State<R> = {
  status: string;
  result: R | null;
  notices: string[];
  failure: ShownFailure | null;
};

/** The answer to each call. */
type Answers = {
  start: Start;
  vocabulary: Vocabulary;
  files: string[];
  read: string | null;
  save: string;
  preview: Preview;
  learn: string;
  cluster: Cluster;
  topics: TopicSize[];
  records: RecordText[];
  "warm-up": ResultRows;
  facts: State<Facts>;
  run: State<RunProgress>;
  query: State<ResultRows>;
  state: State<never> | null;
  stop: null;
};
