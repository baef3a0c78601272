// Asking a worker questions, one at a time, and giving up on those that nobody wants any more.

import { useEffect, useState } from "preact/hooks";
import type { Progress } from "../../generated/bindings";
import type { Answer, Name, Question, Reply, Request } from "./messages";

/** The worker's script. The build puts it here. */
declare const WORKER: string;
const SCRIPT = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
/** An unwanted answer gets this long to come, since a new worker has forgotten all that it solved. */
const GRACE_MS = 250;

type Options = { signal?: AbortSignal; onProgress?: (progress: Progress) => void };
type Job = Options & {
  request: Request;
  asked: number;
  resolve: (answer: never) => void;
  reject: (error: Error) => void;
};

export class Engine {
  private worker?: Worker;
  /** The first is with the worker. */
  private jobs: Job[] = [];

  /** Once `signal` aborts, the promise never settles. */
  ask<N extends Name>(name: N, question: Question<N>, options: Options = {}): Promise<Answer<N>> {
    return new Promise((resolve, reject) => {
      const job = {
        ...options,
        request: { name, question },
        asked: performance.now(),
        resolve,
        reject,
      };
      options.signal?.addEventListener("abort", () => setTimeout(() => this.drop(job), GRACE_MS));
      if (this.jobs.push(job) === 1) this.send();
    });
  }

  /** Ends the worker, and so frees its memory. The next question starts another. */
  stop() {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private drop(job: Job) {
    if (this.jobs[0] === job) this.receive({ error: "cancelled", isFatal: true });
  }

  private send() {
    this.jobs = this.jobs.filter((job) => !job.signal?.aborted);
    if (!this.jobs[0]) return;
    if (!this.worker) {
      this.worker = new Worker(SCRIPT);
      this.worker.onmessage = ({ data }) => this.receive(data);
      this.worker.onerror = () =>
        this.receive({ error: "this browser would not start the page's worker", isFatal: true });
    }
    this.worker.postMessage(this.jobs[0].request);
  }

  private receive(reply: Reply) {
    const job = this.jobs[0]?.signal?.aborted ? undefined : this.jobs[0];
    if ("progress" in reply) return job?.onProgress?.(reply.progress);
    if ("error" in reply) {
      if (reply.isFatal) this.stop();
      job?.reject(new Error(reply.error));
    } else if (job) {
      // For the benchmark, and for a browser's profiler.
      performance.measure(job.request.name, { start: job.asked, detail: reply.workMs });
      job.resolve(reply.answer as never);
    }
    this.jobs.shift();
    this.send();
  }
}

/** For what takes no time, so that a guess is never kept waiting by a hint. */
export const referee = new Engine();
export const coach = new Engine();

export type Asked<N extends Name> = { answer?: Answer<N>; error?: string };

/** The answer to the latest question, or neither answer nor error until it comes. */
export function useAnswer<N extends Name>(
  engine: Engine,
  name: N,
  question?: Question<N>,
): Asked<N> {
  const key = JSON.stringify(question);
  const [known, setKnown] = useState<Asked<N> & { key?: string }>({});
  useEffect(() => {
    if (key === undefined) return;
    const control = new AbortController();
    engine.ask(name, JSON.parse(key), { signal: control.signal }).then(
      (answer) => setKnown({ key, answer }),
      (error: Error) => setKnown({ key, error: error.message }),
    );
    return () => control.abort();
  }, [engine, name, key]);
  return known.key === key ? known : {};
}
