// The search Workers. Each lane has its own, so an analysis, a proof and the engine's move do not
// wait for each other, and each finds its hash table as it left it.

import { moduleStart, newWorker } from "./modules";
import { type FromSearch, refusal, type ToSearch } from "./protocol";

export type Job = {
  call: string;
  with: string;
  onUpdate: (update: string) => void;
  onAnswer: (answer: string) => void;
};

export type RunErrand = (name: string, argument: string) => Promise<string>;

/** A call that is not here has a lane of its own name. */
const LANES: Record<string, string> = {
  balance: "analyse",
  hint: "think",
  retry: "review",
  proofFile: "walk",
  puzzles: "puzzle",
  course: "puzzle",
  addPuzzle: "puzzle",
};

/** A module's memory never shrinks, so an idle Worker is ended. The solver's is ended at once. */
const IDLE_MILLISECONDS = 120_000;

class Lane {
  private worker: Worker | undefined;
  /** The first is in hand. */
  private jobs: (Job & { token: string })[] = [];
  private idle: ReturnType<typeof setTimeout> | undefined;

  constructor(private runErrand: RunErrand) {}

  /** Gives a way to cancel the job. A Worker without shared memory can see an address being revoked. */
  add(job: Job): () => void {
    const token = URL.createObjectURL(new Blob());
    if (this.jobs.push({ ...job, token }) === 1) void this.start();
    return () => URL.revokeObjectURL(token);
  }

  end(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private async start(): Promise<void> {
    const [job] = this.jobs;
    if (!job) return;
    clearTimeout(this.idle);
    try {
      this.worker ??= await this.spawn();
    } catch (cause) {
      return this.finish(refusal("not-loaded", `${cause}`), true);
    }
    this.worker.postMessage({ call: job.call, with: job.with, token: job.token });
  }

  private async spawn(): Promise<Worker> {
    const start = await moduleStart("search");
    const worker = newWorker("search");
    const post = (message: ToSearch) => worker.postMessage(message);
    worker.onmessage = ({ data }: MessageEvent<FromSearch>) => {
      if (worker !== this.worker) return;
      if ("update" in data) this.jobs[0]?.onUpdate(data.update);
      else if ("answer" in data) this.finish(data.answer, data.hasCrashed);
      else
        void this.runErrand(data.name, data.with).then((answer) =>
          post({ errand: data.errand, answer }),
        );
    };
    worker.onerror = () => worker === this.worker && this.finish(refusal("not-loaded"), true);
    post({ start });
    return worker;
  }

  private finish(answer: string, hasCrashed = false): void {
    const job = this.jobs.shift();
    if (hasCrashed || job?.call === "solve") this.end();
    this.idle = setTimeout(() => this.end(), IDLE_MILLISECONDS);
    void this.start();
    if (job) URL.revokeObjectURL(job.token);
    job?.onAnswer(answer);
  }
}

export class Lanes {
  private lanes = new Map<string, Lane>();

  constructor(private runErrand: RunErrand) {}

  /** Gives a way to cancel the job, which is answered all the same. */
  run(job: Job): () => void {
    const name = LANES[job.call] ?? job.call;
    const lane = this.lanes.get(name) ?? new Lane(this.runErrand);
    this.lanes.set(name, lane);
    return lane.add(job);
  }

  /** Later jobs get new Workers, which remember nothing of the library. */
  renew(): void {
    this.lanes.clear();
  }
}
